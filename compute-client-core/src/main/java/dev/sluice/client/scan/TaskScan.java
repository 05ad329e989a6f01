package dev.sluice.client.scan;

import dev.sluice.client.blocks.BlockSource;
import dev.sluice.client.cost.RawReaders;
import dev.sluice.client.cost.ScanHistory;
import dev.sluice.client.settings.Mode;

/** What the splits of one task share. */
final class TaskScan {
    final SluiceClient client;
    final PushedScan scan;
    final long queryId;
    final BlockSource blocks;
    final ScanHistory history;
    final RawReaders.Seat linkSeat;
    final Horizon horizon = new Horizon();
    final ScanCounters counters = new ScanCounters();

    TaskScan(SluiceClient client, PushedScan scan, long queryId, BlockSource blocks) {
        this.client = client;
        this.scan = scan;
        this.blocks = blocks;
        this.queryId = queryId;
        history = client.history(scan);
        linkSeat = client.rawReaders.newSeat();
    }

    boolean weighsCosts() {
        return scan.settings.mode() == Mode.AUTO;
    }

    /** Makes everything that waits look again at whether it has become urgent. */
    void wake() {
        client.wake();
        horizon.wake();
    }
}
