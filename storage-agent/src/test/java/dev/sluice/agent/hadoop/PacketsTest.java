package dev.sluice.agent.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import org.apache.hadoop.fs.ChecksumException;
import org.apache.hadoop.hdfs.protocol.datatransfer.PacketHeader;
import org.apache.hadoop.util.DataChecksum;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PacketsTest {
    private static final int CHUNK = 8;
    private static final int PACKET = 3 * CHUNK;

    private final byte[] block = new byte[3 * PACKET + 5];
    private DataChecksum.Type type = DataChecksum.Type.CRC32C;

    PacketsTest() {
        new Random(1).nextBytes(block);
    }

    @ParameterizedTest
    @EnumSource(names = {"CRC32C", "CRC32", "NULL"})
    void readsEveryRangeOfABlock(DataChecksum.Type checksumType) throws IOException {
        type = checksumType;
        for (int from = 0; from < block.length; from++) {
            for (int to = from + 1; to <= block.length; to++) {
                assertThat(read(answer(from, to), from, to)).isEqualTo(Arrays.copyOfRange(block, from, to));
            }
        }
    }

    @Test
    void noticesDamageToAnyByteOfTheChunksThatItReads() {
        for (int damaged = 0; damaged < block.length; damaged++) {
            int position = damaged;
            assertThatExceptionOfType(ChecksumException.class)
                    .isThrownBy(() -> read(answer(3, block.length - 2, position), 3, block.length - 2));
        }
    }

    @Test
    void rejectsAnAnswerThatIsShortLongMisplacedOrCutOff() {
        assertThatIOException().isThrownBy(() -> read(answer(0, PACKET), 0, PACKET + 1));
        assertThatIOException().isThrownBy(() -> read(answer(0, 2 * PACKET), 0, PACKET));
        assertThatIOException().isThrownBy(() -> read(answer(CHUNK, 2 * CHUNK), 0, CHUNK));
        assertThatIOException().isThrownBy(() -> read(Arrays.copyOf(answer(0, PACKET), 50), 0, PACKET));
    }

    private byte[] read(byte[] answer, int from, int to) throws IOException {
        DataInputStream input = new DataInputStream(new ByteArrayInputStream(answer));
        byte[] target = new byte[1 + to - from];
        new Packets(input, DataChecksum.newDataChecksum(type, CHUNK)).read(from, target, 1, to - from);
        assertThat(input.available()).isZero();
        return Arrays.copyOfRange(target, 1, target.length);
    }

    /** What a DataNode sends for a range, with these bytes of the block changed since their checksums were made. */
    private byte[] answer(int from, int to, int... damaged) throws IOException {
        byte[] stored = block.clone();
        Arrays.stream(damaged).forEach(position -> stored[position] ^= 1);
        DataChecksum checksum = DataChecksum.newDataChecksum(type, CHUNK);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream output = new DataOutputStream(bytes);
        int end = Math.min(block.length, (to + CHUNK - 1) / CHUNK * CHUNK);
        int position = from / CHUNK * CHUNK;
        for (int sequence = 0, size = -1; size != 0; sequence++, position += size) {
            size = Math.min(PACKET, end - position);
            byte[] sums = new byte[(size + CHUNK - 1) / CHUNK * checksum.getChecksumSize()];
            checksum.calculateChunkedSums(block, position, size, sums, 0);
            new PacketHeader(Integer.BYTES + sums.length + size, position, sequence, size == 0, size, false)
                    .write(output);
            output.write(sums);
            output.write(stored, position, size);
        }
        return bytes.toByteArray();
    }
}
