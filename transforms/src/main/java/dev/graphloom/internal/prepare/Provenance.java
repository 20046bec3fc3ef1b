package dev.graphloom.internal.prepare;

import java.io.Serializable;

/**
 * The file or table that records come from, as one resource reads it.
 *
 * @param source its place in source order
 */
public record Provenance(int resource, int source, String name) implements Serializable {}
