package dev.sluice.spark.plan;

import dev.sluice.client.DeclinedException;
import dev.sluice.protocol.FileFormat;
import dev.sluice.protocol.ReadOptions;
import dev.sluice.protocol.UnitAnchor;

/** How Spark's reader for one file format is set up, in the protocol's terms. */
interface FormatSettings {
    /** Declines if Spark's reader would do something that an agent does not. */
    void requireSupported() throws DeclinedException;

    ReadOptions.Builder readOptions();

    FileFormat format();

    UnitAnchor anchor();
}
