package dev.sluice.scan.parquet;

import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.Limits;
import dev.sluice.protocol.Reason;
import dev.sluice.protocol.UnitAnchor;
import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.format.ByteSource;
import dev.sluice.scan.format.Unit;
import dev.sluice.scan.memory.MemoryAccount;
import dev.sluice.scan.vector.Words;
import java.io.ByteArrayInputStream;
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

    private static final int FIRST_READ_BYTES = 32 << 10;
    /** How much larger a footer can be as objects than as bytes. Real ones stay far below this. */
    private static final int FOOTER_EXPANSION = 64;

    private ParquetFile() {}

    public static List<Unit> units(ByteSource source, Fragment fragment, UnitAnchor anchor, MemoryAccount memory) {
        FileMetaData footer = readFooter(source, memory);
        if (footer.isSetEncryption_algorithm()) {
            throw new HandBackException(Reason.FILE_ENCRYPTED, "the file has encrypted columns");
        }
        Writer writer = new Writer(footer);
        Schema schema = new Schema(footer.getSchema(), fragment.getReadOptions().getCaseSensitive());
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

    private static FileMetaData readFooter(ByteSource source, MemoryAccount memory) {
        long room = source.length() - Integer.BYTES - TRAILER_BYTES;
        if (room <= 0) {
            throw HandBackException.corrupt("the file is too short for Parquet");
        }
        int tailLength = (int) Math.min(source.length(), FIRST_READ_BYTES);
        byte[] tail = memory.buffer(MemoryAccount.NO_BYTES, tailLength, 0);
        source.readTail(tail, tailLength);
        int magic = Words.getInt(tail, tailLength - Integer.BYTES);
        int footerLength = Words.getInt(tail, tailLength - TRAILER_BYTES);
        if (magic == ENCRYPTED_MAGIC) {
            throw new HandBackException(Reason.FILE_ENCRYPTED, "the footer is encrypted");
        }
        if (magic != MAGIC || footerLength <= 0 || footerLength > room) {
            throw HandBackException.corrupt("the file does not end as Parquet does");
        }
        if (footerLength > Limits.MAX_FOOTER_BYTES - TRAILER_BYTES) {
            throw new HandBackException(Reason.AGENT_MEMORY, "the footer is over the limit");
        }
        memory.reserve((long) footerLength * FOOTER_EXPANSION);
        if (footerLength + TRAILER_BYTES > tailLength) {
            tailLength = footerLength + TRAILER_BYTES;
            tail = memory.buffer(tail, tailLength, 0);
            source.readTail(tail, tailLength);
        }
        try {
            int start = tailLength - TRAILER_BYTES - footerLength;
            return Util.readFileMetaData(new ByteArrayInputStream(tail, start, footerLength), footerLength);
        } catch (IOException | RuntimeException e) {
            throw HandBackException.corrupt("the footer cannot be parsed");
        }
    }
}
