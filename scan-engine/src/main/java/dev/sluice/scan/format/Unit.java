package dev.sluice.scan.format;

import dev.sluice.scan.memory.MemoryAccount;
import java.util.List;

/** A row group or stripe. A format is a way to list these; everything above is shared by all formats. */
public interface Unit {
    /** The byte by which the unit is assigned to a split, under the request's rule. */
    long anchor();

    long start();

    long end();

    /** At least 1: formats leave empty units out. */
    long rowCount();

    /** The fragment's columns, in its order. No data is read until a reader is used. */
    List<UnitColumn> columns(MemoryAccount memory);
}
