//! `queens plot`, and the charts that `analyze` draws.

use std::collections::BTreeSet;
use std::fs;
use std::io::Cursor;
use std::path::Path;

use crate::common::Folder;
use queens::draw::{Chart, Format, Style, TableChart};
use queens::{Context, Request, Table};

const COUNTS: &str = "n,leaves,complete,short,nodes,complete_share\n";
const ESTIMATES: &str = "n,quantity,estimate,standard_error,samples,seed\n";

fn analyzed(sizes: &str) -> Folder {
    let folder = Folder::new();
    let passes = "leaf-counts first-solution activity gaps sequence trace stop-row solution-counts";
    folder.ok(&format!("analyze {passes} -n {sizes} --no-plots"));
    folder
}

/// The name and the text of each chart that `plot` draws as SVG.
fn drawn(folder: &Folder, arguments: &str) -> Vec<(String, String)> {
    let files = folder.ok(&format!("plot --format svg {arguments}"));
    let charts = files.lines().map(|file| (file.replace('\\', "/"), folder.read(file)));
    charts
        .inspect(|(file, svg)| assert!(!svg.contains("NaN") && !svg.contains("inf"), "{file}"))
        .collect()
}

fn files(folder: &Folder, arguments: &str) -> Vec<String> {
    drawn(folder, arguments).into_iter().map(|(file, _)| file).collect()
}

fn every_chart(folder: &Folder) -> String {
    let list = folder.ok("plot --list");
    list.lines().map(|line| line.split(' ').next().unwrap()).collect::<Vec<_>>().join(" ")
}

/// The width, the height and the RGB bytes.
fn pixels(file: &Path) -> (u32, u32, Vec<u8>) {
    let mut reader = png::Decoder::new(Cursor::new(fs::read(file).unwrap())).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    (frame.width, frame.height, bytes)
}

#[test]
fn points_stand_where_their_values_put_them() {
    let folder = Folder::new();
    folder.write(
        "data/leaf_counts.csv",
        format!("{COUNTS}4,1,1,1,1,0.1\n5,1,1,1,1,0.4\n8,1,1,1,1,0.2\n"),
    );
    let svg = &drawn(&folder, "complete-share -n 4..8")[0].1;
    let line = svg.lines().find(|line| line.contains("stroke=\"#d55e00\"")).unwrap();
    let numbers = line.split("d=").nth(1).unwrap().split(['"', 'M', 'L', ' ']);
    let numbers: Vec<f64> = numbers.filter_map(|word| word.parse().ok()).collect();
    let [x4, y4, x5, y5, x8, y8] = numbers[..] else { panic!("{line}") };
    assert!(((x8 - x4) / (x5 - x4) - 4.0).abs() < 0.01 && x4 < x5, "{line}");
    assert!(((y5 - y4) / (y8 - y4) - 3.0).abs() < 0.01 && y5 < y4, "{line}");
    // A label's baseline is a little below its tick.
    let label = svg.lines().find(|line| line.contains(">20%<")).unwrap();
    let baseline: f64 = label.split('"').nth(3).unwrap().parse().unwrap();
    assert!((0.0..7.0).contains(&(baseline - y8)), "{label}");
}

#[test]
fn every_chart_takes_no_rows_one_size_and_flat_data() {
    let folder = analyzed("1..6");
    let all = every_chart(&folder);
    for sizes in ["1", "2", "2..3", "5", "1..6"] {
        assert!(drawn(&folder, &format!("{all} -n {sizes}")).len() >= all.split(' ').count());
    }
    for (file, svg) in drawn(&folder, &format!("{all} -n 99")) {
        assert!(svg.contains("No data to show"), "{file}");
    }
    // Every cell of n = 5 lies on two solutions.
    assert_eq!(drawn(&folder, "activity -n 5")[0].1.matches(">2</text>").count(), 25 + 3);
}

#[test]
fn values_at_the_ends_of_their_range_are_drawn() {
    let folder = Folder::new();
    let huge = u128::MAX;
    folder.write(
        "data/leaf_counts.csv",
        format!("{COUNTS}4,0,0,0,0,\n4000000000,{huge},1,1,1,1e-300\n"),
    );
    folder.write(
        "data/estimates.csv",
        format!("{ESTIMATES}9,leaves,1e-300,1e308,2,1\n9,complete,1e308,0,2,1\n"),
    );
    folder.write(
        "data/gaps.csv",
        format!("n,gap,count\n4,0,0\n5,{huge},{huge}\n6,0,1\n6,{huge},1\n"),
    );
    folder.write(
        "data/activity.csv",
        format!("n,row,column,count,share\n4000000000,{huge},0,{huge},\n"),
    );
    folder.write("data/stop_row.csv", format!("n,stop_row,ratio\n1,{huge},0\n2,0,\n"));
    for chart in every_chart(&folder).split(' ') {
        assert!(!folder.ok(&format!("plot {chart} --size 300x200")).is_empty(), "{chart}");
    }
}

#[test]
fn missing_rows_get_a_note_and_spare_the_stored_charts() {
    let folder = Folder::new();
    folder.fails("plot", 2, "run `queens analyze`");
    folder.write("data/leaf_counts.csv", COUNTS);
    folder.write("plots/article/growth.png", "kept");
    folder.fails("plot", 0, "no rows to draw");
    folder.fails("plot --study article", 0, "`queens analyze gaps -n 12`");
    assert_eq!(folder.read("plots/article/growth.png"), "kept");
}

#[test]
fn a_study_has_its_own_folder_and_sizes() {
    let folder = analyzed("6..8");
    let before = drawn(&folder, "growth --study article");
    assert_eq!(before[0].0, "plots/article/growth.svg");
    assert_eq!(
        drawn(&folder, "growth -n 7..8"),
        [("plots/growth.svg".into(), before[0].1.clone())]
    );
    assert_ne!(drawn(&folder, "growth -n 6..8")[0].1, before[0].1);
    assert_eq!(files(&folder, "growth"), ["plots/article/growth.svg", "plots/frontier/growth.svg"]);
    // No study shows these sizes.
    assert_eq!(files(&folder, "gaps"), [6, 7, 8].map(|n| format!("plots/gaps-{n}.svg")));

    let run = "[[run]]\npasses = ['gaps']\nsizes = '7..8'\n";
    folder.write("mine.toml", run);
    let all = ["gap-law", "gaps-7", "gaps-8"].map(|name| format!("plots/mine/{name}.svg"));
    assert_eq!(files(&folder, "--study mine.toml"), all);
    folder.write("mine.toml", format!("{run}[[chart]]\nname = 'gaps'\nn = 8\nfile = 'fig 1.2'\n"));
    assert_eq!(files(&folder, "--study mine.toml"), ["plots/mine/fig 1.2.svg"]);

    let refused = [
        ("name = 'pie'", "mine.toml:5: there is no chart `pie`"),
        ("name = 'growth'", "never runs `leaf-counts`"),
        (
            "name = 'gaps'\n[[chart]]\nname = 'gaps'\nn = 8",
            "mine.toml:7: two charts are named gaps-8",
        ),
    ];
    for (chart, message) in refused {
        folder.write("mine.toml", format!("{run}[[chart]]\n{chart}\n"));
        folder.fails("analyze --study mine.toml", 2, message);
    }
}

#[test]
fn analyze_draws_what_it_computed() {
    let folder = Folder::new();
    assert!(folder.ok("analyze trace").contains("trace-10.png"));
    assert_eq!(pixels(&folder.path("plots/article/trace-10.png")).0, 1600);
    folder.ok("analyze first-solution -n 4..6 --plots there");
    assert!(folder.path("there/first-solution.png").exists());
    folder.ok("analyze gaps -n 6 --plots nowhere --no-plots");
    assert!(!folder.path("nowhere").exists());

    folder.write("file", "");
    folder.fails("analyze leaf-counts -n 6 --plots file", 1, "cannot write in the folder");
    assert!(!folder.path("data/leaf_counts.csv").exists());
}

#[test]
fn size_and_title_can_be_chosen() {
    let folder = analyzed("6");
    folder.ok("plot lengths -n 6 --size 777x333");
    let (width, height, bytes) = pixels(&folder.path("plots/lengths.png"));
    assert_eq!((width, height), (777, 333));
    assert!(bytes.chunks(3).any(|pixel| pixel == [0x00, 0x72, 0xb2]));
    let title = ">The lengths of the leaves</text>";
    assert!(drawn(&folder, "lengths -n 6")[0].1.contains(title));
    assert!(!drawn(&folder, "lengths -n 6 --no-title")[0].1.contains(title));
    folder.fails("plot --size 800", 2, "such as 1600x1000");
    folder.fails("plot --size 1e5x1e5", 2, "from 300x200 to 8000x8000");
    folder.fails("plot --format gif", 2, "png, svg");
}

/// The values of an attribute in an SVG.
fn attributes<'a>(svg: &'a str, name: &str) -> Vec<&'a str> {
    let start = format!(" {name}=\"");
    svg.split(&start).skip(1).map(|rest| rest.split('"').next().unwrap()).collect()
}

#[test]
fn type_keeps_its_size_at_any_width() {
    let folder = analyzed("6..8");
    let all = every_chart(&folder);
    for (width, millimetres) in [("5cm", 50.0), ("85mm", 85.0), ("7in", 177.8)] {
        for (file, svg) in drawn(&folder, &format!("{all} -n 7..8 --width {width}")) {
            assert_eq!(attributes(&svg, "width")[0], format!("{millimetres}mm"));
            let units: f64 =
                attributes(&svg, "viewBox")[0].split(' ').nth(2).unwrap().parse().unwrap();
            for size in attributes(&svg, "font-size") {
                let points = size.parse::<f64>().unwrap() / units * millimetres / 25.4 * 72.0;
                assert!(
                    (points - 8.0).abs() < 0.02 || (points - 9.0).abs() < 0.02,
                    "{file}: {points}"
                );
            }
        }
    }
    assert!(
        drawn(&folder, "shortfalls -n 8 --width 5cm")[0].1.contains(">Poisson with the mean of<")
    );
    folder.ok("plot lengths -n 6 --width 2in");
    assert_eq!(pixels(&folder.path("plots/lengths.png")).0, 1200);
    for width in ["8.5", "wide", "8,5cm", "8.5px"] {
        folder.fails(&format!("plot --width {width}"), 2, "such as 8.5cm");
    }
    for width in ["4cm", "-8cm", "NaNcm", "1e9in"] {
        folder.fails(&format!("plot --width {width}"), 2, "from 5cm to 50cm");
    }
}

/// .ci/latex has the PDFs read by other programs.
#[test]
fn a_pdf_has_its_width_and_only_the_letters_that_it_uses() {
    let folder = analyzed("6");
    let pdf = || {
        folder.ok("plot lengths -n 6 --format pdf --width 3in");
        fs::read(folder.path("plots/lengths.pdf")).unwrap()
    };
    let bytes = pdf();
    let text = String::from_utf8_lossy(&bytes);
    assert!(text.starts_with("%PDF-") && text.contains("/MediaBox [0 0 216 "));
    assert_eq!(text.matches("/FontFile2").count(), 2);
    assert!(bytes.len() < 40_000 && bytes == pdf());
}

#[test]
fn a_users_words_replace_the_charts_and_stay_text() {
    let folder = analyzed("8");
    let words = "title = \"<b>&\\u0001 $x$\"\nx_label = 'Across'\ny_label = 'Up'";
    folder.write(
        "mine.toml",
        format!("[[run]]\npass = 'gaps'\nn = 8\n[[chart]]\nname = 'gaps'\n{words}"),
    );
    let svg = &drawn(&folder, "--study mine.toml")[0].1;
    for text in ["<title>&lt;b&gt;&amp;  $x$<", ">&lt;b&gt;&amp;  $x$</text>", ">Across<", ">Up<"] {
        assert!(svg.contains(text), "{text}");
    }
    let svg = &drawn(&folder, "--study mine.toml --title Mine --y-label ''")[0].1;
    assert!(svg.contains(">Mine</text>") && svg.contains(">Across<") && !svg.contains(">Up<"));

    let long = format!("--title {0} --x-label {0} --y-label {0}", "é漢".repeat(2000));
    for size in ["--size 300x200", "--width 5cm"] {
        assert!(drawn(&folder, &format!("activity -n 8 {long} {size}"))[0].1.contains("…<"));
        folder.ok(&format!("plot activity -n 8 {long} {size} --format pdf"));
    }
}

#[test]
fn a_size_without_rows_is_told_the_sizes_that_have_them() {
    let folder = analyzed("6..8");
    let note = "has activity for n = 6..8, but not for n = 21; those rows come from `queens \
                analyze activity -n 21`";
    folder.fails("plot activity -n 21 --format svg", 0, note);
    folder.fails("plot activity -n 8,21 --format svg", 0, note);
}

#[test]
fn a_program_is_told_why_it_gets_no_figure() {
    let tables = Request::passes(["gaps"], 7..=8).unwrap().run(&Context::default()).unwrap();
    let figure =
        |name, n: Option<u32>| Chart::named(name).unwrap().figure(&tables, n.map(Into::into));
    let error = |name, n| figure(name, n).err().unwrap().to_string();
    assert_eq!(error("gaps", None), "gaps shows a single n; choose from 7..8");
    assert_eq!(error("gaps", Some(9)), "the tables have gaps for n = 7..8, but not for n = 9");
    assert_eq!(error("trace", None), "trace needs the rows of the pass `trace`");
    let saved =
        figure("gap-law", None).unwrap().save(Folder::new().path("a.gif"), &Style::default());
    assert!(saved.unwrap_err().to_string().contains("png, svg, pdf"));
}

#[test]
fn estimates_yield_to_counts_and_to_more_samples() {
    let folder = analyzed("6..7");
    let chart = |rows: &str| {
        folder.write("data/estimates.csv", format!("{ESTIMATES}{rows}"));
        drawn(&folder, "growth complete-share -n 6..9")
    };
    let run = |n, complete, samples| {
        format!("{n},leaves,3e3,9,{samples},1\n{n},complete,{complete},9,{samples},1\n")
    };
    let best = chart(&run(9, 350, 64));
    assert!(best.iter().all(|(_, svg)| svg.contains("±2 standard errors")));
    assert!(chart("").iter().all(|(_, svg)| !svg.contains("standard errors")));
    assert_eq!(chart(&(run(9, 350, 64) + &run(9, 300, 8) + &run(7, 50, 64))), best);
    assert_ne!(chart(&(run(9, 350, 64) + &run(9, 300, 128))), best);
}

const LIMIT: &str = "n,alpha,mean_shortfall,complete_share\n10,9,9,0.9\n20,2,3,0.05\n";

/// The corners of the lines that an SVG draws in a colour.
fn corners(svg: &str, color: &str) -> Vec<(f64, f64)> {
    let lines = svg.lines().filter(|line| line.contains(&format!("stroke=\"{color}\"")));
    let words = lines.flat_map(|line| attributes(line, "d")[0].split(['M', 'L']));
    let corner = |(x, y): (&str, &str)| (x.parse().unwrap(), y.parse().unwrap());
    words.filter_map(|words| words.split_once(' ')).map(corner).collect()
}

/// The values on the upright axis of the corners that `corners` finds past the legend, by two of
/// the axis's ticks.
fn heights(svg: &str, color: &str, ticks: [(&str, f64); 2]) -> Vec<f64> {
    let [(a, low), (b, high)] = ticks.map(|(label, value)| {
        let line = svg.lines().find(|line| line.contains(&format!("\"end\">{label}<")));
        // A label's baseline is half a digit below its tick.
        (attributes(line.expect(label), "y")[0].parse::<f64>().unwrap() - 4.745, value)
    });
    let plot = &svg[svg.rfind("text-anchor=\"end\"").unwrap()..];
    corners(plot, color).iter().map(|(_, y)| low + (high - low) * (y - a) / (b - a)).collect()
}

const INK: &str = "#1c2128";

fn svg_of(chart: &TableChart, table: &Table) -> String {
    String::from_utf8(chart.figure(table).unwrap().encode(Format::Svg, &Style::default())).unwrap()
}

#[test]
fn a_users_table_is_drawn_from_left_to_right_with_its_negative_values() {
    let mut table = Table::new("<mine>", 8, &["row", "drift", "remark"]);
    for (row, drift) in [(3, "40"), (1, "-20"), (4, ""), (2, "10.5")] {
        table.push(&[&row, &drift, &"fine"]);
    }
    let mut chart = TableChart::new("row", &["drift"]);
    let svg = svg_of(&chart, &table);
    assert!(svg.contains(">&lt;mine&gt;, n = 8</text>") && !svg.contains("not shown"));
    let line = heights(&svg, "#0072b2", [("−20", -20.0), ("40", 40.0)]);
    assert_eq!(line.len(), 3);
    assert!(line.iter().zip([-20.0, 10.5, 40.0]).all(|(a, b)| (a - b).abs() < 0.05), "{line:?}");

    chart.log_y = true;
    assert!(svg_of(&chart, &table).contains("Values of 0 or less are not shown."));
    // All rows have the same n, so there is no order to join them in.
    assert_eq!(corners(&svg_of(&TableChart::new("n", &["drift"]), &table), "#0072b2"), []);

    let error = |y| TableChart::new("row", y).figure(&table).err().unwrap().to_string();
    assert_eq!(error(&["draft"]), "there is no column `draft`; use one of: n, row, drift, remark");
    assert!(error(&["remark"]).starts_with("`fine` under `remark` in <mine>, for n = 8, is not"));
    assert!(error(&[]).contains("needs a y column"));
    let empty = Table::new("empty", 8, &["row", "drift"]);
    assert!(chart.figure(&empty).unwrap().is_empty());
}

#[test]
fn a_table_with_several_rows_for_each_size_gets_a_line_for_each() {
    let tables = Request::passes(["leaf-counts"], 6..=8).unwrap().run(&Context::default()).unwrap();
    let by_size = svg_of(&TableChart::new("length", &["share"]), &tables["leaf_lengths"]);
    assert!((6..=8).all(|n| by_size.contains(&format!(">n = {n}</text>"))));
    let by_column = svg_of(&TableChart::new("nodes", &["leaves", "short"]), &tables["leaf_counts"]);
    assert!(by_column.contains(">short</text>") && !by_column.contains("n = "));
    // The legend's sample has two more corners.
    assert_eq!(corners(&by_column, "#d55e00").len(), 3 + 2);
}

#[test]
fn predictions_come_from_the_finest_stored_grid() {
    let folder = analyzed("6..8");
    let svg = |chart: &str| drawn(&folder, &format!("{chart} -n 6..8")).remove(0).1;
    assert!(svg("share-limit").contains("not shown") && !svg("growth-rate").contains("Simkin"));
    folder.write("data/limit.csv", LIMIT);
    assert!(svg("growth-rate").contains("limit, 0.3679<"));
    assert!(svg("shortfall-limit").contains("Predicted limit, 3.000<"));
    let level = heights(&svg("share-limit"), INK, [("0%", 0.0), ("20%", 0.2)]);
    assert!(!level.is_empty() && level.iter().all(|share| (share - 0.05).abs() < 2e-4));
    // Poisson's law of mean 3 starts at exp(-3), and peaks at 4.5 exp(-3).
    let law = heights(&svg("shortfalls"), INK, [("0%", 0.0), ("20%", 0.2)]);
    let peak = law.iter().copied().fold(0.0, f64::max);
    assert!((law[0] - 0.0498).abs() < 5e-4 && (peak - 0.2240).abs() < 5e-4, "{law:?}");

    let header = "n,length,share,standard_error,samples,seed";
    folder.write(
        "data/length_estimates.csv",
        format!("{header}\n40,38,0.5,0,8,1\n40,39,0.25,0,8,1\n"),
    );
    let svg = &drawn(&folder, "shortfalls -n 40")[0].1;
    let line = heights(svg, "#0072b2", [("0%", 0.0), ("20%", 0.2)]);
    assert!((line[0] - 0.5).abs() + (line[1] - 0.25).abs() < 1e-3, "{line:?}");
}

#[test]
fn activity_is_set_beside_the_limit_shape() {
    let folder = Folder::new();
    // The density rises from 1 on the top edge to 3 on the bottom one.
    folder.write("data/limit_shape.csv", "n,y,x,density\n9,0,0,1\n9,0,1,1\n9,1,0,3\n9,1,1,3\n");
    let run = |samples, share| {
        let cells = [(1, 1), (1, 2), (2, 1), (2, 2)];
        cells.map(|(row, column)| format!("2,{row},{column},{share},0.001,{samples},1\n")).concat()
    };
    let header = "n,row,column,share,standard_error,samples,seed";
    folder
        .write("data/activity_estimates.csv", format!("{header}\n{}{}", run(8, 0.1), run(64, 0.5)));
    let svg = &drawn(&folder, "activity-limit -n 2")[0].1;
    let mut first_row = heights(svg, "#0072b2", [("1.0", 1.0), ("2.0", 2.0)]);
    first_row.dedup_by(|a, b| (*a - *b).abs() < 0.02);
    assert!(first_row.len() == 2 && (first_row[0] - 1.0).abs() + (first_row[1] - 1.5).abs() < 0.02);
    assert_eq!(drawn(&folder, "activity -n 2")[0].1.matches(">1.00<").count(), 4);
}

#[test]
fn given_and_blocked_cells_set_neither_the_scale_nor_the_summary() {
    let folder = Folder::new();
    let summary = folder.ok("analyze activity -n 10 --queen 1,1 --no-plots");
    assert!(summary.contains("a free cell lies on 3.12% to 20.31% of the solutions"), "{summary}");
    folder.ok("analyze activity -n 10 --no-plots");
    for compared in ["", "--compare queens"] {
        let svg = &drawn(&folder, &format!("activity -n 10 --queen 1,1 {compared}"))[0].1;
        let colors = BTreeSet::from_iter(attributes(svg, "fill"));
        // A free cell has the brightest colour, and the queen has one of her own.
        assert!(colors.contains("#fee825") && colors.contains("#d55e00"), "{compared}");
    }
    // All 64 solutions pass through the given queen, and at most 13 through any other cell.
    let lines = &drawn(&folder, "activity-rows -n 10 --queen 1,1")[0].1;
    assert!(lines.contains(">Row 2<") && !lines.contains(">Row 1<") && !lines.contains(">60<"));
}

#[test]
fn a_comparison_of_all_variants_only_counts_those_that_lack_rows() {
    let folder = Folder::with_all_data();
    assert_eq!(folder.run("plot activity -n 13 --compare all", "").stderr, b"");
    assert!(drawn(&folder, "activity -n 13 --compare all")[0].1.contains(" other variants."));
}

#[test]
fn boards_side_by_side_fill_their_picture() {
    let folder = Folder::with_all_data();
    for compared in ["all", "torus", "queens,torus,superqueens,semi-queens"] {
        let file = folder.ok(&format!("plot activity -n 13 --compare {compared}"));
        let (width, height, bytes) = pixels(&folder.path(file.trim()));
        let rows = bytes.chunks(3 * width as usize);
        let blank = rows.rev().take_while(|row| row.iter().all(|&byte| byte == 255)).count();
        assert!(blank < 40, "{compared}: {blank} of {height} rows are blank");
    }
}

#[test]
fn a_board_is_saved_as_a_pdf() {
    let folder = Folder::new();
    crate::common::succeeded(folder.run("show -o board.pdf", "2 4 1 3"));
    assert!(fs::read(folder.path("board.pdf")).unwrap().starts_with(b"%PDF-"));
}

#[test]
fn a_count_of_solutions_replaces_their_estimate_and_the_share_has_its_own_error() {
    let folder = Folder::new();
    let rows = "9,leaves,3000,900,8,1\n9,complete,300,90,8,1\n9,complete_share,0.1,0.01,8,1\n";
    folder.write("data/estimates.csv", format!("{ESTIMATES}{rows}"));
    let svg = |chart: &str| drawn(&folder, &format!("{chart} -n 9")).remove(0).1;
    let bar = heights(&svg("complete-share"), "#d55e00", [("0%", 0.0), ("10%", 0.1)]);
    assert!((bar[0] - 0.12).abs() + (bar[bar.len() - 1] - 0.08).abs() < 5e-4, "{bar:?}");
    assert!(svg("growth").contains("Q, estimated"));
    folder.ok("analyze solution-counts -n 9 --no-plots");
    assert!(!svg("growth").contains("Q, estimated") && svg("growth").contains("m, estimated"));
}

#[test]
fn gaps_stand_beside_random_order_and_their_tail_has_steps() {
    let folder = Folder::new();
    // The mean gap is 1, so in random order half of the 16 gaps would be 0.
    folder.write("data/gaps.csv", "n,gap,count\n8,0,10\n8,1,2\n8,2,2\n8,5,2\n");
    let random = heights(&drawn(&folder, "gaps -n 8")[0].1, INK, [("0", 0.0), ("10", 10.0)]);
    assert!((random[0] - 8.0).abs() < 0.02, "{random:?}");
    let svg = &drawn(&folder, "gap-law -n 8")[0].1;
    let tail = &corners(svg, "#0072b2")[2..];
    assert!(tail.len() == 5 && tail.windows(2).all(|w| w[0].0 == w[1].0 || w[0].1 == w[1].1));
    assert!(tail[0].0 == tail[1].0 && svg.contains("long (log scale)<"));
}

#[test]
fn only_consecutive_stop_rows_are_joined() {
    let folder = Folder::new();
    folder.ok("analyze stop-row -n 10..12,20,30..31 --no-plots");
    let svg = &drawn(&folder, "stop-row-limit -n 10..31")[0].1;
    // The legend has two more.
    assert_eq!(corners(svg, "#0072b2").len(), 3 + 2 + 2);
}

#[test]
fn tables_that_a_spreadsheet_saved_plot_as_before() {
    let folder = analyzed("6..8");
    let before = drawn(&folder, "-n 6..8");
    for table in fs::read_dir(folder.path("data")).unwrap() {
        let path = table.unwrap().path();
        let text = fs::read_to_string(&path).unwrap();
        let resave = |line: &str| line.rsplit(',').collect::<Vec<_>>().join(";").replace('.', ",");
        let mut lines: Vec<_> = text.lines().map(resave).collect();
        let Some(rows) = lines.get_mut(1..) else { continue };
        rows.reverse();
        fs::write(path, format!("\u{feff}My results\r\n\r\n{}\r\n;;\r\n", lines.join("\r\n")))
            .unwrap();
    }
    assert_eq!(drawn(&folder, "-n 6..8"), before);

    folder.write("data/gaps.csv", "n,gap,count\n8,0,many\n");
    folder.fails("plot gaps", 2, "gaps.csv:2");
}

#[test]
#[ignore = "draws every chart at full size; .ci/run runs it"]
fn the_committed_charts_match_a_redraw() {
    let folder = Folder::with_all_data();
    let (root, files) = (Path::new(env!("CARGO_MANIFEST_DIR")), folder.ok("plot"));
    for file in files.lines() {
        assert!(root.join(file).exists(), "{file} is missing; run `queens plot`");
        let (committed, fresh) = (pixels(&root.join(file)), pixels(&folder.path(file)));
        assert_eq!((committed.0, committed.1), (fresh.0, fresh.1), "{file}");
        // Another CPU may shade an edge a little otherwise. A moved marker changes hundreds.
        let changed =
            committed.2.iter().zip(&fresh.2).filter(|(a, b)| a.abs_diff(**b) > 48).count();
        assert!(changed < 30, "{file} differs in {changed} values; run `queens plot`");
    }
    let studies = ["plots/article", "plots/frontier", "plots/variants", "plots/orders"]
        .map(|study| fs::read_dir(root.join(study)));
    let committed = studies.into_iter().flat_map(Result::unwrap).count();
    assert_eq!(committed, files.lines().count(), "plots/ holds charts that no study draws");
}
