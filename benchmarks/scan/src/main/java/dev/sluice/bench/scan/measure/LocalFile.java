package dev.sluice.bench.scan.measure;

import dev.sluice.scan.format.ByteSource;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

final class LocalFile implements ByteSource, Closeable {
    private final FileChannel channel;
    private final long length;

    LocalFile(Path path) throws IOException {
        channel = FileChannel.open(path);
        length = channel.size();
    }

    @Override
    public long length() {
        return length;
    }

    @Override
    public void read(long position, byte[] target, int offset, int size) {
        ByteBuffer buffer = ByteBuffer.wrap(target, offset, size);
        try {
            while (buffer.hasRemaining()) {
                if (channel.read(buffer, position + buffer.position() - offset) < 0) {
                    throw new EOFException();
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public boolean authorize(long start, long end) {
        return true;
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
