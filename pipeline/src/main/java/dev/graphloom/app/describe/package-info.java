/** Shows a manifest without loading it: its diagram, its plan, and the language's JSON Schema. */
@NullMarked
package dev.graphloom.app.describe;

import org.jspecify.annotations.NullMarked;
