package dev.sluice.bench.scan.measure;

import dev.sluice.protocol.FileFormat;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.Reader;
import org.apache.orc.StripeInformation;
import org.apache.orc.impl.RecordReaderImpl;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/**
 * Reads and decompresses every page or chunk of some columns, and nothing more: where they lie is found beforehand. Only
 * a reader that skips some can be faster.
 */
public final class Floor {
    public interface Decompressor {
        void decompress(byte[] input, int length, byte[] output);
    }

    private record Piece(long position, int length, boolean compressed) {}

    private static final Configuration CONFIGURATION = new Configuration(false);
    private static final int MAX_PIECE_BYTES = 16 << 20;
    private static final int ORC_HEADER_BYTES = 3;
    private static final int PARQUET_TRAILER_BYTES = 8;
    private static final int MAX_PAGE_HEADER_BYTES = 1024;

    private final Map<Path, List<Piece>> pieces = new LinkedHashMap<>();
    private final byte[] input = new byte[MAX_PIECE_BYTES];
    private final byte[] output = new byte[MAX_PIECE_BYTES];

    public Floor(FileFormat format, List<Path> paths, List<String> columns) throws IOException {
        for (Path path : paths) {
            try (LocalFile file = new LocalFile(path)) {
                pieces.put(path, format == FileFormat.ORC ? chunks(path, file, columns) : pages(file, columns));
            }
        }
    }

    public Contender using(Decompressor codec) {
        return () -> {
            for (Map.Entry<Path, List<Piece>> entry : pieces.entrySet()) {
                try (LocalFile file = new LocalFile(entry.getKey())) {
                    for (Piece piece : entry.getValue()) {
                        file.read(piece.position(), input, 0, piece.length());
                        if (piece.compressed()) {
                            codec.decompress(input, piece.length(), output);
                        }
                    }
                }
            }
            return action -> {};
        };
    }

    /** Spark writes version 1 pages, which are compressed whole. */
    private List<Piece> pages(LocalFile file, List<String> columns) throws IOException {
        long trailer = file.length() - PARQUET_TRAILER_BYTES;
        int footerLength = littleEndian(file, trailer, Integer.BYTES);
        List<Piece> pages = new ArrayList<>();
        for (RowGroup rowGroup : Util.readFileMetaData(bytes(file, trailer - footerLength, footerLength))
                .getRow_groups()) {
            for (ColumnChunk column : rowGroup.getColumns()) {
                ColumnMetaData chunk = column.getMeta_data();
                long position = chunk.isSetDictionary_page_offset()
                        ? chunk.getDictionary_page_offset()
                        : chunk.getData_page_offset();
                long end = position + chunk.getTotal_compressed_size();
                while (position < end
                        && columns.contains(chunk.getPath_in_schema().get(0))) {
                    int room = (int) Math.min(MAX_PAGE_HEADER_BYTES, end - position);
                    InputStream header = bytes(file, position, room);
                    int length = Util.readPageHeader(header).getCompressed_page_size();
                    position += room - header.available();
                    pages.add(new Piece(position, length, true));
                    position += length;
                }
            }
        }
        return pages;
    }

    private List<Piece> chunks(Path path, LocalFile file, List<String> columns) throws IOException {
        List<Piece> chunks = new ArrayList<>();
        try (Reader reader = OrcFile.createReader(
                        new org.apache.hadoop.fs.Path(path.toUri()), OrcFile.readerOptions(CONFIGURATION));
                RecordReaderImpl records =
                        (RecordReaderImpl) reader.rows(reader.options().range(0, 0))) {
            List<Integer> ids = columns.stream()
                    .map(name -> reader.getSchema().findSubtype(name).getId())
                    .toList();
            for (StripeInformation stripe : reader.getStripes()) {
                long end = stripe.getOffset();
                for (OrcProto.Stream stream : records.readStripeFooter(stripe).getStreamsList()) {
                    long position = end;
                    end += stream.getLength();
                    while (position < end
                            && ids.contains(stream.getColumn())
                            && stream.getKind() != OrcProto.Stream.Kind.ROW_INDEX) {
                        int header = littleEndian(file, position, ORC_HEADER_BYTES);
                        chunks.add(new Piece(position + ORC_HEADER_BYTES, header >>> 1, (header & 1) == 0));
                        position += ORC_HEADER_BYTES + (header >>> 1);
                    }
                }
            }
        }
        return chunks;
    }

    private InputStream bytes(LocalFile file, long position, int length) {
        file.read(position, input, 0, length);
        return new ByteArrayInputStream(input, 0, length);
    }

    private int littleEndian(LocalFile file, long position, int length) {
        Arrays.fill(input, 0, Integer.BYTES, (byte) 0);
        file.read(position, input, 0, length);
        return dev.sluice.scan.vector.Words.getInt(input, 0);
    }
}
