package dev.sluice.client.scan;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableList;
import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import dev.sluice.client.join.KeyFilter;
import dev.sluice.client.settings.ClientSettings;
import dev.sluice.protocol.DataFile;
import dev.sluice.protocol.Expression;
import dev.sluice.protocol.Features;
import dev.sluice.protocol.FileFormat;
import dev.sluice.protocol.Fragment;
import dev.sluice.protocol.Fragments;
import dev.sluice.protocol.KeySetKind;
import dev.sluice.protocol.ScanRequest;
import dev.sluice.protocol.UnitAnchor;
import dev.sluice.protocol.batch.BatchReader;
import java.io.Serializable;
import java.security.SecureRandom;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** What all splits of one scan have in common. It is made once and sent to the tasks. */
public final class PushedScan implements Serializable {
    private static final long serialVersionUID = 1;

    /** Keyed in the planning JVM, so that nobody else can name its scopes. */
    private static final HashFunction SECRET_HASH = newSecretHash();

    final ClientSettings settings;
    private final ScanRequest template;
    private final ImmutableList<KeyFilter> joinFilters;

    /** The owner is any text that names the user and the table. Costs that were measured for one never inform another. */
    public PushedScan(Fragment fragment, FileFormat format, UnitAnchor anchor, ClientSettings settings, String owner) {
        this(
                fragment,
                format,
                anchor,
                settings,
                SECRET_HASH.hashString(owner, UTF_8).asLong(),
                ImmutableList.of());
    }

    private PushedScan(
            Fragment fragment,
            FileFormat format,
            UnitAnchor anchor,
            ClientSettings settings,
            long costScope,
            ImmutableList<KeyFilter> joinFilters) {
        this.settings = settings;
        this.joinFilters = joinFilters;
        Set<String> features = Features.requiredBy(fragment, format, anchor);
        ScanRequest.Builder request = ScanRequest.newBuilder();
        for (KeyFilter filter : joinFilters) {
            request.addJoinFilters(filter.reference());
            if (filter.kind() != KeySetKind.KEY_SET_KIND_UNSPECIFIED) {
                features.add(Features.requiredBy(filter.kind()));
            }
        }
        template = request.addAllRequiredFeatures(features)
                .setFragment(fragment)
                .setFile(DataFile.newBuilder().setFormat(format))
                .setAnchor(anchor)
                .setCostScope(costScope)
                .build();
    }

    /** For a task to add what only it knows. */
    public PushedScan withFragment(UnaryOperator<Fragment> edit) {
        return with(edit.apply(fragment()), joinFilters);
    }

    /** Supplies the contents of all the fragment's join filters, in its order. Until then they reject nothing. */
    public PushedScan withJoinFilters(List<KeyFilter> filters) {
        List<Expression> keys = fragment().getJoinKeysList();
        checkArgument(filters.size() == keys.size(), "%s join filters for %s keys", filters.size(), keys.size());
        for (int slot = 0; slot < keys.size(); slot++) {
            checkArgument(filters.get(slot).accepts(keys.get(slot).getType()), "Join filter %s has another type", slot);
        }
        return with(fragment(), ImmutableList.copyOf(filters));
    }

    public List<KeyFilter> joinFilters() {
        return joinFilters;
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

    private PushedScan with(Fragment fragment, ImmutableList<KeyFilter> filters) {
        return new PushedScan(
                fragment, template.getFile().getFormat(), template.getAnchor(), settings, costScope(), filters);
    }

    private static HashFunction newSecretHash() {
        SecureRandom random = new SecureRandom();
        return Hashing.sipHash24(random.nextLong(), random.nextLong());
    }
}
