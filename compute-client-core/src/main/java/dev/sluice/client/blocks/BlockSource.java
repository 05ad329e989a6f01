package dev.sluice.client.blocks;

import dev.sluice.client.DeclinedException;
import dev.sluice.client.cost.LinkSpeed;
import java.net.URI;
import java.util.List;

/**
 * The file system, as one task's user sees it. No Hadoop type crosses this interface, so an implementation can live in
 * an engine's own Hadoop class loader. It is called from several threads, none of them the task's.
 */
public interface BlockSource {
    /**
     * Returns the blocks that overlap a range, in file order and with fresh tokens.
     *
     * @throws DeclinedException if agents must not read this file, or it does not have the planned length
     */
    List<FileBlock> locate(URI file, long plannedLength, long start, long end) throws DeclinedException;

    byte[] read(URI file, long start, int length) throws DeclinedException;

    /** Reports this JVM's reads from other hosts, those of scans without Sluice too, if the file system times them. */
    default void reportRemoteReads(LinkSpeed link) {}
}
