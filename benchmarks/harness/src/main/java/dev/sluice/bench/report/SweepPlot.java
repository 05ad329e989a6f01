package dev.sluice.bench.report;

import dev.sluice.bench.report.ModeFigures.Runs;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** The sweep as SVG: a panel for each link and agent size. It brings its own background, so any page can show it. */
public final class SweepPlot {
    private static final int LEGEND_HEIGHT = 30;
    private static final int CAPTION_HEIGHT = 22;
    private static final int PANEL_WIDTH = 290;
    private static final int PANEL_HEIGHT = 190;
    private static final int LEFT = 48;
    private static final int TOP = 28;
    private static final int WIDTH = 220;
    private static final int HEIGHT = 135;

    /** Colours that the colour-blind can tell apart. Auto is thinnest and on top, since it should cover another. */
    private record Series(String name, Function<ModeFigures, Runs> runs, String colour, double thickness) {}

    private static final List<Series> SERIES = List.of(
            new Series("off", ModeFigures::off, "#b0b0b0", 4),
            new Series("always", ModeFigures::always, "#e69f00", 4),
            new Series("auto", ModeFigures::auto, "#0060a8", 1.5));

    private final StringBuilder svg = new StringBuilder();
    private final List<Double> percents;
    private final int firstDecade;

    private SweepPlot(List<Double> percents) {
        this.percents = percents;
        this.firstDecade = Math.min(1, (int) Math.floor(Math.log10(percents.get(0))));
    }

    /** The points of each link and cpu are in the order of the percents, which ascend. */
    public static String draw(List<Double> percents, List<ModeFigures> points) {
        return new SweepPlot(percents).page(points);
    }

    private String page(List<ModeFigures> points) {
        List<String> links = points.stream().map(ModeFigures::link).distinct().toList();
        List<String> cpus = points.stream().map(ModeFigures::cpu).distinct().toList();
        int width = PANEL_WIDTH * links.size();
        int height = LEGEND_HEIGHT + PANEL_HEIGHT * cpus.size() + CAPTION_HEIGHT;
        add(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %1$d %2$d'"
                        + " font-family='sans-serif' font-size='11' fill='#24292f'>",
                width, height);
        add("<title>Query time against the share of rows kept, with Sluice off, always and auto</title>");
        add("<rect width='%d' height='%d' rx='6' fill='#ffffff'/>", width, height);
        legend();
        for (int row = 0; row < cpus.size(); row++) {
            for (int column = 0; column < links.size(); column++) {
                String cpu = cpus.get(row);
                String link = links.get(column);
                add(
                        "<g transform='translate(%d %d)'>",
                        column * PANEL_WIDTH + LEFT, LEGEND_HEIGHT + row * PANEL_HEIGHT + TOP);
                panel(points.stream()
                        .filter(point -> point.cpu().equals(cpu) && point.link().equals(link))
                        .toList());
                add("</g>");
            }
        }
        text(width / 2.0, height - 10, "middle", "Median time against the share of rows kept");
        add("</svg>");
        return svg.toString();
    }

    private void legend() {
        int x = LEFT;
        for (Series series : SERIES) {
            line(x + ",16 " + (x + 20) + ",16", series.colour(), series.thickness());
            text(x + 25, 20, "start", series.name());
            x += 78;
        }
    }

    private void panel(List<ModeFigures> points) {
        String link = points.get(0).link();
        text(
                WIDTH / 2.0,
                -10,
                "middle",
                (link.equals("none") ? "unshaped" : link) + ", cpu="
                        + points.get(0).cpu());
        long longest = points.stream()
                .flatMap(point -> SERIES.stream().map(series -> series.runs().apply(point)))
                .mapToLong(Runs::ms)
                .max()
                .orElseThrow();
        long step = tickStep(longest);
        long top = (longest / step + 1) * step;
        grid(step, top);
        for (Series series : SERIES) {
            StringBuilder path = new StringBuilder();
            for (int index = 0; index < points.size(); index++) {
                double x = x(Math.log10(percents.get(index)));
                double y = y(series.runs().apply(points.get(index)).ms(), top);
                path.append(String.format(Locale.ROOT, "%.1f,%.1f ", x, y));
                add(
                        "<circle cx='%.1f' cy='%.1f' r='%.1f' fill='%s'/>",
                        x, y, 2 + series.thickness() / 3, series.colour());
            }
            line(path.toString().strip(), series.colour(), series.thickness());
        }
    }

    private void grid(long stepMillis, long topMillis) {
        for (long millis = 0; millis <= topMillis; millis += stepMillis) {
            double y = y(millis, topMillis);
            line(String.format(Locale.ROOT, "0,%.1f %d,%1$.1f", y, WIDTH), "#e4e4e4", 1);
            text(
                    -8,
                    y + 4,
                    "end",
                    BigDecimal.valueOf(millis, 3).stripTrailingZeros().toPlainString() + " s");
        }
        for (int decade = firstDecade; decade <= 2; decade++) {
            text(
                    x(decade),
                    HEIGHT + 16,
                    "middle",
                    BigDecimal.valueOf(1, -decade).toPlainString() + "%");
        }
    }

    /** The smallest of 1, 2, 5, 10, 20 and so on that needs at most five ticks above zero. */
    private static long tickStep(long longest) {
        for (long decade = 1; ; decade *= 10) {
            for (long step : new long[] {decade, 2 * decade, 5 * decade}) {
                if (5 * step > longest) {
                    return step;
                }
            }
        }
    }

    private double x(double logOfPercent) {
        return WIDTH * (logOfPercent - firstDecade) / (2 - firstDecade);
    }

    private static double y(long millis, long topMillis) {
        return HEIGHT * (1 - (double) millis / topMillis);
    }

    private void line(String points, String colour, double thickness) {
        add("<polyline points='%s' fill='none' stroke='%s' stroke-width='%s'/>", points, colour, thickness);
    }

    private void text(double x, double y, String anchor, String text) {
        add("<text x='%.1f' y='%.1f' text-anchor='%s'>%s</text>", x, y, anchor, text);
    }

    @SuppressWarnings("AnnotateFormatMethod") // Error Prone's annotations are not on the class path.
    private void add(String format, Object... values) {
        svg.append(String.format(Locale.ROOT, format, values)).append('\n');
    }
}
