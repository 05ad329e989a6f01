package dev.sluice.bench.scan;

import dev.sluice.bench.scan.measure.Floor;
import dev.sluice.protocol.FileFormat;
import dev.sluice.scan.format.Codec;
import java.util.Locale;

/** A format and a codec, as Spark writes them. */
enum Layout {
    PARQUET_SNAPPY(FileFormat.PARQUET, Codec.SNAPPY),
    PARQUET_ZSTD(FileFormat.PARQUET, Codec.ZSTD),
    ORC_ZSTD(FileFormat.ORC, Codec.ZSTD);

    final FileFormat format;
    final Codec codec;

    Layout(FileFormat format, Codec codec) {
        this.format = format;
        this.codec = codec;
    }

    /** The library that the scan engine uses. */
    Floor.Decompressor decompressor() {
        return (input, length, output) -> codec.decompressUpTo(input, 0, length, output, 0, output.length);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
