package dev.sluice.agent.filters;

import static dev.sluice.scan.failure.RefusalException.checkRequest;

import com.google.common.hash.Hashing;
import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import dev.sluice.protocol.FilterOffer;
import dev.sluice.protocol.FilterPart;
import dev.sluice.protocol.FilterReceipt;
import dev.sluice.protocol.FilterReceipt.State;
import dev.sluice.protocol.Limits;
import dev.sluice.protocol.Reason;
import dev.sluice.scan.failure.HandBackException;
import dev.sluice.scan.failure.RefusalException;
import dev.sluice.scan.memory.MemoryAccount;
import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One call that offers a key set. Only the thread of {@link Uploads} touches it. */
final class Upload {
    private static final Logger LOG = LoggerFactory.getLogger(Upload.class);
    private static final int MAX_SECONDS = 30;

    private final Uploads uploads;
    private final ServerCallStreamObserver<FilterReceipt> receipts;
    private final MemoryAccount memory;
    private @Nullable SetName name;
    private int length;
    /** Set while this call is the one that sends. */
    private @Nullable ByteBuffer received;

    private int seconds;
    private boolean ended;

    Upload(Uploads uploads, ServerCallStreamObserver<FilterReceipt> receipts) {
        this.uploads = uploads;
        this.receipts = receipts;
        memory = uploads.store.memory.openAccount();
    }

    void take(FilterPart part) {
        if (ended) {
            return;
        }
        try {
            if (name == null) {
                takeOffer(part.getOffer());
            } else {
                takeChunk(name, part.getChunk());
            }
            receipts.request(1);
        } catch (RefusalException e) {
            fail(Status.INVALID_ARGUMENT.withDescription(e.getMessage()), "invalid");
        } catch (RuntimeException | OutOfMemoryError e) {
            LOG.error("Storing a join filter failed unexpectedly", e);
            noRoom();
        }
    }

    /** Does nothing unless this call waits for an answer and no other is sending its set. */
    void answerOffer() {
        if (ended || name == null || uploads.isBeingSent(name)) {
            return;
        }
        if (uploads.store.contains(name)) {
            finish(State.STORED, "already_held");
        } else if (uploads.hasRoomFor(length) && reserve()) {
            received = ByteBuffer.allocate(length);
            receipts.onNext(FilterReceipt.newBuilder().setState(State.WANTED).build());
        } else {
            noRoom();
        }
    }

    boolean isSending(SetName set) {
        return received != null && set.equals(name);
    }

    long bufferBytes() {
        return received == null ? 0 : length;
    }

    void tick() {
        if (++seconds > MAX_SECONDS) {
            fail(Status.DEADLINE_EXCEEDED.withDescription("the key set came too slowly"), "abandoned");
        }
    }

    void endOfParts() {
        fail(Status.INVALID_ARGUMENT.withDescription("the call ended before its receipt"), "invalid");
    }

    void noRoom() {
        finish(State.NO_ROOM, "no_room");
    }

    void abandon() {
        end("abandoned");
    }

    private void takeOffer(FilterOffer offer) {
        checkRequest(offer.getDigest().size() == Limits.DIGEST_BYTES, "the call does not start with a SHA-256");
        checkRequest(
                offer.getLength() > 0 && offer.getLength() <= Limits.MAX_FILTER_BYTES,
                "a key set is empty or larger than 8 MiB");
        name = new SetName(offer.getCostScope(), offer.getDigest());
        length = offer.getLength();
        answerOffer();
    }

    private void takeChunk(SetName set, ByteString chunk) {
        ByteBuffer bytes = received;
        if (bytes == null || chunk.isEmpty() || chunk.size() > bytes.remaining()) {
            throw new RefusalException(Reason.INVALID_REQUEST, "a chunk is empty, unasked for or beyond the length");
        }
        chunk.copyTo(bytes);
        uploads.receivedBytes.increment(chunk.size());
        if (!bytes.hasRemaining()) {
            uploads.pacing.run();
            bytes.flip();
            byte[] digest = Hashing.sha256().hashBytes(bytes.duplicate()).asBytes();
            checkRequest(set.digest().equals(ByteString.copyFrom(digest)), "a key set does not have its digest");
            if (uploads.store.put(set, UnsafeByteOperations.unsafeWrap(bytes))) {
                finish(State.STORED, "stored");
            } else {
                noRoom();
            }
        }
    }

    private boolean reserve() {
        try {
            memory.reserve(length);
            return true;
        } catch (HandBackException e) {
            return false;
        }
    }

    private void finish(State state, String outcome) {
        if (end(outcome)) {
            receipts.onNext(FilterReceipt.newBuilder().setState(state).build());
            receipts.onCompleted();
        }
    }

    private void fail(Status status, String outcome) {
        if (end(outcome)) {
            receipts.onError(status.asException());
        }
    }

    /** False if the call had ended before. */
    private boolean end(String outcome) {
        if (ended) {
            return false;
        }
        ended = true;
        boolean wasSending = received != null;
        received = null;
        memory.close();
        uploads.ended(this, outcome, wasSending);
        return true;
    }
}
