package dev.sluice.agent.hadoop;

import java.io.DataInputStream;
import java.io.IOException;
import org.apache.hadoop.fs.ChecksumException;
import org.apache.hadoop.hdfs.protocol.datatransfer.PacketHeader;
import org.apache.hadoop.util.DataChecksum;

/**
 * Unpacks the packets that answer a block read. Each is a header, a checksum for each chunk, and the chunks; an empty
 * one ends the read. The DataNode widens the range to whole chunks. Bytes are verified where they land in the target,
 * whereas Hadoop's reader, without its native library, copies every chunk once more to do so.
 */
final class Packets {
    /** Hadoop's own limit. */
    private static final int MAX_PACKET_BYTES = 16 << 20;

    private final DataInputStream input;
    private final DataChecksum checksum;
    private final int chunkSize;

    private byte[] sums = new byte[0];
    private int nextSum;
    private int leftInChunk;
    private int leftInPacket;

    Packets(DataInputStream input, DataChecksum checksum) {
        this.input = input;
        this.checksum = checksum;
        chunkSize = checksum.getBytesPerChecksum();
    }

    /** Reads to the end of the answer. If it throws, the target may hold bytes that were not verified. */
    void read(long position, byte[] target, int offset, int length) throws IOException {
        long end = position + length;
        long next = position - position % chunkSize;
        PacketHeader header = new PacketHeader();
        for (long sequence = 0; ; sequence++) {
            header.readFields(input);
            require(header.sanityCheck(sequence - 1) && header.isLastPacketInBlock() == (next >= end));
            if (header.isLastPacketInBlock()) {
                return;
            }
            require(header.getOffsetInBlock() == next);
            int size = header.getDataLen();
            readSums(size, header.getPacketLen());
            int before = Math.clamp(position - next, 0, size);
            int after = (int) Math.max(0, next + size - end);
            verifyInto(new byte[before], 0, before);
            verifyInto(target, offset + (int) Math.max(0, next - position), size - before - after);
            verifyInto(new byte[after], 0, after);
            next += size;
        }
    }

    /** A packet's stated length counts itself, the checksums and the data. */
    private void readSums(int size, int packetLength) throws IOException {
        require(size <= MAX_PACKET_BYTES);
        int sumBytes = (1 + (size - 1) / chunkSize) * checksum.getChecksumSize();
        require(packetLength == Integer.BYTES + sumBytes + size);
        if (sums.length < sumBytes) {
            sums = new byte[sumBytes];
        }
        input.readFully(sums, 0, sumBytes);
        nextSum = 0;
        leftInPacket = size;
        leftInChunk = Math.min(chunkSize, size);
    }

    private void verifyInto(byte[] target, int offset, int length) throws IOException {
        input.readFully(target, offset, length);
        for (int done = 0; done < length; ) {
            int count = Math.min(leftInChunk, length - done);
            checksum.update(target, offset + done, count);
            done += count;
            leftInPacket -= count;
            leftInChunk -= count;
            if (leftInChunk == 0) {
                if (!checksum.compare(sums, nextSum)) {
                    throw new ChecksumException("a chunk does not match its checksum", 0);
                }
                checksum.reset();
                nextSum += checksum.getChecksumSize();
                leftInChunk = Math.min(chunkSize, leftInPacket);
            }
        }
    }

    private static void require(boolean condition) throws IOException {
        if (!condition) {
            throw new IOException("a packet does not fit the read");
        }
    }
}
