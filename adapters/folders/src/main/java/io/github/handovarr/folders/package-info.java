/** {@code detect_deletions}: watches the media folders, and has the *arr refresh what lost a file. */
@NullMarked
package io.github.handovarr.folders;

import org.jspecify.annotations.NullMarked;
