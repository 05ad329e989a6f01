package dev.sluice.client.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import dev.sluice.client.settings.ClientSettings;
import dev.sluice.protocol.DataFile;
import dev.sluice.protocol.Features;
import dev.sluice.protocol.FileFormat;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.Fragments;
import dev.sluice.protocol.ScanRequest;
import dev.sluice.protocol.UnitAnchor;
import dev.sluice.protocol.batch.BatchReader;
import java.io.Serializable;
import java.security.SecureRandom;
import java.util.function.UnaryOperator;

/** What all splits of one scan have in common. It is made once and sent to the tasks. */
public final class PushedScan implements Serializable {
    private static final long serialVersionUID = 1;

    /** Keyed in the planning JVM, so that nobody else can name its scopes. */
    private static final HashFunction SECRET_HASH = newSecretHash();

    final ClientSettings settings;
    private final ScanRequest template;

    /** The owner is any text that names the user and the table. Costs that were measured for one never inform another. */
    public PushedScan(Fragment fragment, FileFormat format, UnitAnchor anchor, ClientSettings settings, String owner) {
        this(
                fragment,
                format,
                anchor,
                settings,
                SECRET_HASH.hashString(owner, UTF_8).asLong());
    }

    private PushedScan(
            Fragment fragment, FileFormat format, UnitAnchor anchor, ClientSettings settings, long costScope) {
        this.settings = settings;
        template = ScanRequest.newBuilder()
                .addAllRequiredFeatures(Features.requiredBy(fragment, format, anchor))
                .setFragment(fragment)
                .setFile(DataFile.newBuilder().setFormat(format))
                .setAnchor(anchor)
                .setCostScope(costScope)
                .build();
    }

    /** For a task to add what only it knows. */
    public PushedScan withFragment(UnaryOperator<Fragment> edit) {
        return new PushedScan(
                edit.apply(fragment()), template.getFile().getFormat(), template.getAnchor(), settings, costScope());
    }

    public Fragment fragment() {
        return template.getFragment();
    }

    public BatchReader newBatchReader() {
        return new BatchReader(Fragments.outputTypes(fragment()));
    }

    /** A request for a split from {@code start} on, still without blocks. */
    ScanRequest.Builder newRequest(Split split, long start) {
        ScanRequest.Builder request =
                template.toBuilder().addAllParameters(split.parameters).setOutputBound(settings.outputBound());
        request.getFileBuilder().setLength(split.fileLength);
        request.getRangeBuilder().setStart(start).setEnd(split.end);
        return request;
    }

    long costScope() {
        return template.getCostScope();
    }

    private static HashFunction newSecretHash() {
        SecureRandom random = new SecureRandom();
        return Hashing.sipHash24(random.nextLong(), random.nextLong());
    }
}
