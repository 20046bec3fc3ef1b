/** The command line. A command reads its options and calls an operation. */
@NullMarked
package dev.graphloom.app.cli;

import org.jspecify.annotations.NullMarked;
