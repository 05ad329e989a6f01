package dev.sluice.bench.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.bench.measure.Verdict;
import dev.sluice.bench.report.ModeFigures.Runs;
import dev.sluice.bench.runner.Pushdown;
import java.io.StringReader;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

class SweepPlotTest {
    @Test
    void eachPanelHasALogarithmicShareAndATimeFromZero() throws Exception {
        String svg = SweepPlot.draw(
                List.of(0.01, 1.0, 100.0),
                List.of(
                        point("250mbit", 1_000),
                        point("250mbit", 2_000),
                        point("250mbit", 4_000),
                        point("none", 100),
                        point("none", 100),
                        point("none", 300)));

        Document page = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(svg)));
        assertThat(page.getElementsByTagName("g").getLength()).isEqualTo(2);
        assertThat(page.getElementsByTagName("g").item(0).getTextContent()).contains("250mbit, cpu=1", "5 s", "0.01%");
        assertThat(page.getElementsByTagName("g").item(1).getTextContent()).contains("unshaped", "0.4 s", "100%");
        assertThat(svg).contains("points='0.0,108.0 110.0,81.0 220.0,27.0'");
    }

    private static ModeFigures point(String link, long autoMillis) {
        return new ModeFigures("", link, "1", runs(50), runs(60), runs(autoMillis), 1, new Verdict(0, null));
    }

    private static Runs runs(long millis) {
        return new Runs(millis, List.of(millis), 0, 0, Pushdown.of(List.of()));
    }
}
