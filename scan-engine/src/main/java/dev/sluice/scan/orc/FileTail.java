package dev.sluice.scan.orc;

import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.format.CachedTail;
import dev.sluice.scan.memory.MemoryAccount;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.orc.OrcProto;
import org.apache.orc.OrcProto.Footer;
import org.apache.orc.OrcProto.PostScript;
import org.apache.orc.OrcProto.StripeStatistics;
import org.apache.orc.protobuf.Parser;

/** The end of a file: stripe statistics, footer, postscript, and the postscript's length in one byte. */
final class FileTail {
    private static final String MAGIC = "ORC";

    private final CachedTail source;
    private final MemoryAccount memory;
    private final PostScript postScript;
    private final Compression compression;
    private final long footerStart;

    /** The file has at least one byte. */
    FileTail(CachedTail source, MemoryAccount memory) {
        this.source = source;
        this.memory = memory;
        int last = source.extendTo(source.length() - 1);
        int postScriptLength = source.bytes()[last] & 0xFF;
        long postScriptStart = source.length() - 1 - postScriptLength;
        if (postScriptStart < MAGIC.length()) {
            throw HandBackException.corrupt("the file is too short for ORC");
        }
        int first = source.extendTo(postScriptStart);
        postScript = Compression.parse(PostScript.parser(), source.bytes(), first, postScriptLength);
        long footerLength = postScript.getFooterLength();
        if (footerLength <= 0 || footerLength > postScriptStart || !hasMagic()) {
            throw HandBackException.corrupt("the file does not end as ORC does");
        }
        footerStart = postScriptStart - footerLength;
        compression = Compression.of(postScript);
    }

    PostScript postScript() {
        return postScript;
    }

    Compression compression() {
        return compression;
    }

    Footer footer() {
        return read(Footer.parser(), footerStart, postScript.getFooterLength());
    }

    /** Empty if they are missing, too large or unreadable. */
    List<StripeStatistics> stripeStatistics() {
        long size = postScript.getMetadataLength();
        if (size <= 0 || size > footerStart) {
            return List.of();
        }
        try {
            return read(OrcProto.Metadata.parser(), footerStart - size, size).getStripeStatsList();
        } catch (HandBackException e) {
            return List.of();
        }
    }

    private <T> T read(Parser<T> parser, long start, long size) {
        source.extendTo(start);
        return compression.read(parser, source, start, size, memory);
    }

    /** The first writers put it only at the start of the file, and wrote no field that is unknown today. */
    private boolean hasMagic() {
        if (postScript.hasMagic()) {
            return postScript.getMagic().equals(MAGIC);
        }
        byte[] header = new byte[MAGIC.length()];
        source.read(0, header, 0, header.length);
        return new String(header, StandardCharsets.US_ASCII).equals(MAGIC)
                && postScript.getUnknownFields().asMap().isEmpty();
    }
}
