package dev.sluice.agent.service;

import dev.sluice.protocol.ScanRequest;
import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.memory.MemoryAccount;

/** Charges for a request while the agent holds it. */
public final class RequestMemory {
    /** About how much larger a request is as objects than as bytes. */
    private static final long EXPANSION = 16;

    private RequestMemory() {}

    /** False if the pool has no room. */
    public static boolean reserve(ScanRequest request, MemoryAccount account) {
        try {
            int tail = request.getFile().getTail().size();
            account.reserve(tail + EXPANSION * (request.getSerializedSize() - tail));
            return true;
        } catch (HandBackException e) {
            return false;
        }
    }
}
