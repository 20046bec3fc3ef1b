/** The DirectRunner, embedded Flink and a Flink cluster, and the choice among them. */
@NullMarked
package dev.graphloom.app.runner;

import org.jspecify.annotations.NullMarked;
