package dev.sluice.client.scan;

import com.google.protobuf.ByteString;
import dev.sluice.client.DeclinedException;
import dev.sluice.client.blocks.BlockLayout;
import dev.sluice.client.blocks.BlockSource;
import dev.sluice.protocol.DataFile;
import dev.sluice.protocol.Limits;
import dev.sluice.protocol.Reason;
import java.util.List;

/** What agents are told about a split's file. It is pinned to the version that the first look-up found. */
final class SplitFile {
    /** The footer's length is in its last bytes, so two rounds are the most that an honest agent needs. */
    private static final int MAX_TAIL_READS = 3;

    private final BlockSource source;
    private final Split split;
    private volatile BlockLayout layout;
    private ByteString tail = ByteString.EMPTY;
    private int tailReads;
    private boolean tokensRenewed;

    SplitFile(BlockSource source, Split split) throws DeclinedException {
        this.source = source;
        this.split = split;
        layout = locate(source, split);
    }

    List<String> agentHosts() {
        return layout.agentHosts(split.start, split.end);
    }

    void describe(String agentHost, DataFile.Builder file) {
        file.addAllBlocks(layout.describeFor(agentHost)).setTail(tail);
    }

    /** Returns false if that has been tried already. */
    boolean renewTokens() throws DeclinedException {
        if (tokensRenewed) {
            return false;
        }
        tokensRenewed = true;
        layout = locateSameVersion();
        return true;
    }

    /** Returns false if the wish cannot be met or would bring nothing new. */
    boolean readTail(int wanted) throws DeclinedException {
        int length = (int) Math.min(wanted, split.fileLength);
        // The limit allows for the length and the magic number after the footer.
        if (length <= tail.size() || length > Limits.MAX_FOOTER_BYTES + Long.BYTES || tailReads == MAX_TAIL_READS) {
            return false;
        }
        tailReads++;
        tail = ByteString.copyFrom(source.read(split.file, split.fileLength - length, length));
        // The tail was read by path, so it belongs to these blocks only if the path still does.
        layout = locateSameVersion();
        return true;
    }

    /** A failed look-up is no evidence of change: the engine's reader meets that failure itself. */
    boolean hasChanged() {
        try {
            locateSameVersion();
            return false;
        } catch (DeclinedException e) {
            return e.reason() != Reason.BLOCK_LOOKUP_FAILED;
        }
    }

    private BlockLayout locateSameVersion() throws DeclinedException {
        BlockLayout current = locate(source, split);
        if (!current.isSameVersionAs(layout)) {
            throw new DeclinedException(Reason.FILE_CHANGED);
        }
        return current;
    }

    private static BlockLayout locate(BlockSource source, Split split) throws DeclinedException {
        return BlockLayout.locate(source, split.file, split.fileLength, split.start, split.end);
    }
}
