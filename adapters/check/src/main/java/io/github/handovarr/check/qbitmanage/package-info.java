/** Works out what qbit_manage 4.8 would do with the torrents that a policy tags, from its configuration alone. */
@NullMarked
package io.github.handovarr.check.qbitmanage;

import org.jspecify.annotations.NullMarked;
