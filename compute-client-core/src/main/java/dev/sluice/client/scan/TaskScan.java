package dev.sluice.client.scan;

import dev.sluice.client.blocks.BlockSource;

/** What the splits of one task share. */
final class TaskScan {
    final SluiceClient client;
    final PushedScan scan;
    final BlockSource blocks;
    final ScanCounters counters = new ScanCounters();

    TaskScan(SluiceClient client, PushedScan scan, BlockSource blocks) {
        this.client = client;
        this.scan = scan;
        this.blocks = blocks;
    }
}
