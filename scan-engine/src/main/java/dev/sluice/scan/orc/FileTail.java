package dev.sluice.scan.orc;

import dev.sluice.protocol.Limits;
import dev.sluice.protocol.Reason;
import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.format.ByteSource;
import dev.sluice.scan.memory.MemoryAccount;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.apache.orc.OrcProto;
import org.apache.orc.OrcProto.Footer;
import org.apache.orc.OrcProto.PostScript;
import org.apache.orc.OrcProto.StripeStatistics;

/**
 * The end of a file: stripe statistics, footer, postscript, and the postscript's length in one byte. As a source it
 * holds just those, and fetches more of them when they are asked for.
 */
final class FileTail implements ByteSource {
    private static final String MAGIC = "ORC";
    private static final int FIRST_READ_BYTES = 32 << 10;

    private final ByteSource source;
    private final MemoryAccount memory;
    private final PostScript postScript;
    private final Compression compression;
    private final long footerStart;
    private byte[] bytes = MemoryAccount.NO_BYTES;
    private int fetched;

    /** The file has at least one byte. */
    FileTail(ByteSource source, MemoryAccount memory) {
        this.source = source;
        this.memory = memory;
        fetch((int) Math.min(source.length(), FIRST_READ_BYTES));
        int postScriptLength = bytes[fetched - 1] & 0xFF;
        if (postScriptLength + 1 + MAGIC.length() > fetched) {
            throw HandBackException.corrupt("the file is too short for ORC");
        }
        postScript = Compression.parse(PostScript.parser(), bytes, fetched - 1 - postScriptLength, postScriptLength);
        long postScriptStart = source.length() - 1 - postScriptLength;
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
        if (length() - footerStart > Limits.MAX_FOOTER_BYTES) {
            throw new HandBackException(Reason.AGENT_MEMORY, "the footer is over the limit");
        }
        return compression.read(Footer.parser(), this, footerStart, postScript.getFooterLength(), memory);
    }

    /** Empty if they are missing, too large or unreadable. */
    List<StripeStatistics> stripeStatistics() {
        long size = postScript.getMetadataLength();
        if (size <= 0 || size > footerStart || length() - footerStart + size > Limits.MAX_FOOTER_BYTES) {
            return List.of();
        }
        try {
            return compression
                    .read(OrcProto.Metadata.parser(), this, footerStart - size, size, memory)
                    .getStripeStatsList();
        } catch (HandBackException e) {
            return List.of();
        }
    }

    @Override
    public long length() {
        return source.length();
    }

    @Override
    public void read(long position, byte[] target, int offset, int length) {
        int fromEnd = (int) (length() - position);
        if (fromEnd > fetched) {
            fetch(fromEnd);
        }
        System.arraycopy(bytes, fetched - fromEnd, target, offset, length);
    }

    @Override
    public boolean authorize(long start, long end) {
        return source.authorize(start, end);
    }

    private void fetch(int size) {
        fetched = 0;
        bytes = memory.buffer(bytes, size, 0);
        source.readTail(bytes, size);
        fetched = size;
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
