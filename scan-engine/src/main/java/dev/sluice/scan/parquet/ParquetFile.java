package dev.sluice.scan.parquet;

import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.UnitAnchor;
import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.format.ByteSource;
import dev.sluice.scan.format.CachedTail;
import dev.sluice.scan.format.Unit;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/** Reads a Parquet footer and lists the row groups as units. */
public final class ParquetFile {
    /** "PAR1" and, for an encrypted footer, "PARE". */
    private static final int MAGIC = 0x31524150;

    private static final int ENCRYPTED_MAGIC = 0x45524150;
    /** The footer's length and the magic number. */
    private static final int TRAILER_BYTES = 8;

    /** How much larger a footer can be as objects than as bytes. Real ones stay far below this. */
    private static final int FOOTER_EXPANSION = 64;

    private ParquetFile() {}

    public static List<Unit> units(ByteSource file, Fragment fragment, UnitAnchor anchor, MemoryAccount memory) {
        CachedTail source = new CachedTail(file, memory);
        FileMetaData footer = readFooter(source, memory);
        if (footer.isSetEncryption_algorithm()) {
            throw new HandBackException(Reason.FILE_ENCRYPTED, "the file has encrypted columns");
        }
        Writer writer = new Writer(footer);
        Schema schema = new Schema(footer.getSchema(), fragment.getReadOptions());
        List<Optional<ParquetColumn>> columns = fragment.getColumnsList().stream()
                .map(column -> Optional.ofNullable(schema.find(column))
                        .map(leaf -> new ParquetColumn(column.getType(), leaf, writer, fragment.getReadOptions())))
                .toList();
        List<Unit> units = new ArrayList<>();
        for (RowGroup rowGroup : footer.getRow_groups()) {
            if (rowGroup.getNum_rows() < 0 || rowGroup.getColumnsSize() != schema.leafCount()) {
                throw HandBackException.corrupt("a row group does not match the schema");
            }
            if (rowGroup.getNum_rows() > 0) {
                units.add(new RowGroupUnit(source, rowGroup, columns, anchor));
            }
        }
        return units;
    }

    private static FileMetaData readFooter(CachedTail source, MemoryAccount memory) {
        long room = source.length() - Integer.BYTES - TRAILER_BYTES;
        if (room <= 0) {
            throw HandBackException.corrupt("the file is too short for Parquet");
        }
        long footerEnd = source.length() - TRAILER_BYTES;
        int trailer = source.extendTo(footerEnd);
        int footerLength = Words.getInt(source.bytes(), trailer);
        int magic = Words.getInt(source.bytes(), trailer + Integer.BYTES);
        if (magic == ENCRYPTED_MAGIC) {
            throw new HandBackException(Reason.FILE_ENCRYPTED, "the footer is encrypted");
        }
        if (magic != MAGIC || footerLength <= 0 || footerLength > room) {
            throw HandBackException.corrupt("the file does not end as Parquet does");
        }
        memory.reserve((long) footerLength * FOOTER_EXPANSION);
        int start = source.extendTo(footerEnd - footerLength);
        try {
            return Util.readFileMetaData(new Slice(source.bytes(), start, footerLength), footerLength);
        } catch (IOException | RuntimeException e) {
            throw HandBackException.corrupt("the footer cannot be parsed");
        }
    }
}
