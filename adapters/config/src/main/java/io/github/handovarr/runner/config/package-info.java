/** Reads the configuration from a YAML file or from variables, and builds the core's policy. */
@NullMarked
package io.github.handovarr.runner.config;

import org.jspecify.annotations.NullMarked;
