/** Test cases kept beside a manifest: records in, elements or counts expected. */
@NullMarked
package dev.graphloom.internal.cases;

import org.jspecify.annotations.NullMarked;
