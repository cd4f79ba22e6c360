//! `queens table` for a paper: chosen columns, readable numbers and b-files.

use crate::common::Folder;

#[test]
fn columns_are_chosen_ordered_and_named() {
    let folder = Folder::with_data();
    let table = |arguments: &str| folder.ok(&format!("table {arguments}"));
    assert_eq!(table("leaf_counts -n 8 --columns 'Complete=Q(n),n'"), "Q(n)  n\n  92  8\n");
    assert_eq!(table("leaf_counts -n 8 --columns leaves=m,n --json"), "[{\"m\":736,\"n\":8}]\n");
    assert!(table("leaf_lengths -n 2 --columns length,nodes").starts_with("length  nodes\n"));
    assert!(table("claims --columns id").starts_with("id\nleaf-totals\n"));
    folder.fails("table gaps --columns n,cuont", 2, "no column `cuont`; use one of: n, gap, count");
    folder.fails("table gaps --columns n,,gap", 2, "no column ``");
    folder.fails("table provenance -n 8", 2, "leave out -n");
    folder.fails("table gaps -n 3", 2, "fewer than two solutions has none");
}

#[test]
fn a_readable_table_groups_digits_and_rounds_errors() {
    let folder = Folder::new();
    let rows = "11,leaves,61094.312,24.4427,1024,1000\n27,leaves,2.349079e17,1.234e14,8,1\n";
    folder.write(
        "data/estimates.csv",
        format!("n,quantity,estimate,standard_error,samples,seed\n8,leaves,2057,0,2,1\n{rows}"),
    );
    let text = [
        " n  Quantity   Estimate  Standard error  Samples  Seed",
        " 8  leaves        2,057               0        2     1",
        "11  leaves       61,094              24    1,024  1000",
        "27  leaves    2.3491e17          1.2e14        8     1\n",
    ];
    assert_eq!(folder.ok("table estimates --readable"), text.join("\n"));
    let latex = folder.ok("table estimates --readable --format latex --columns n,estimate");
    assert!(latex.contains("$n$ &") && latex.contains("$2.3491 \\times 10^{17}$"), "{latex}");
}

#[test]
fn a_users_headers_and_cells_stay_text_in_latex() {
    let folder = Folder::new();
    folder.write("data/notes.csv", "n,note\n8,[1] a\n8,* b\n");
    let latex = folder.ok("table notes --format latex --columns 'note=$5 & 10%,n'");
    assert!(latex.contains(r"\$5 \& 10\%") && latex.contains("\n{}[1] a"), "{latex}");
    assert!(latex.contains("\n{}* b"), "{latex}");
}

#[test]
fn a_formula_in_a_header_is_kept_whole_and_measured_as_it_is_set() {
    let folder = Folder::with_data();
    let table = |format: &str, columns: &str| {
        folder.ok(&format!("table leaf_counts -n 8..12 --format {format} --columns '{columns}'"))
    };
    let formulas = r"n,leaves=$m_{\mathrm{leaves}}(n,k)$,complete=$\frac{Q(n)}{m(n)}$,short=$|5%|$";
    let latex = table("latex", formulas);
    assert!(latex.starts_with(r"\begin{tabular}{rrrr}"), "{latex}");
    assert!(latex.contains(r"$m_{\mathrm{leaves}}(n,k)$") && latex.contains(r"$|5\%|$"), "{latex}");
    let markdown = table("markdown", formulas);
    assert!(markdown.contains(r"| $\frac{Q(n)}{m(n)}$ | $\vert{}5\%\vert{}$ |"), "{markdown}");

    let named = table("markdown", "n,leaves=$P(k=3,n=8)$,complete=$a&b,c$");
    assert!(named.contains(r" n | $P(k=3,n=8)$ | $a\&b,c$ |"), "{named}");
    let prices = table("text", "n=$,leaves=in $ (USD,complete");
    assert!(prices.starts_with(" $  in $ (USD  complete\n"), "{prices}");

    let long = "The number of leaves $m_n$ in the whole tree of size $n$ under the plain search";
    let wrapped = table("latex", &format!("n,leaves={long},complete={long}"));
    assert_eq!(wrapped.matches(r"\begin{tabular}").count(), 1, "{wrapped}");
}

/// .ci/latex compiles these, and fails if one does not fit the page.
#[test]
fn a_header_may_hold_mathematics_and_a_large_table_is_cut_between_cells() {
    let folder = Folder::with_data();
    let latex = |arguments: &str| folder.ok(&format!("table {arguments} --format latex"));
    let headers = latex("limit --columns 'alpha=α,n=$α_n$ in %,mean_shortfall=$5 to $10'");
    for header in [r"$\alpha$ &", r"$\alpha _n$ in \% &", r"\$5 to \$10"] {
        assert!(headers.contains(header), "{headers}");
    }
    let (wide, long) = (latex("activity -n 19"), latex("stop_row -n 7..200"));
    for cut in [&wide, &long] {
        assert!(cut.matches("begin{tabular}").count() > 2);
    }
    assert_eq!(
        wide.lines()
            .skip(1)
            .filter(|it| it.starts_with(' '))
            .map(|it| it.matches('&').count())
            .sum::<usize>(),
        19 * 19
    );
    assert_eq!(long.lines().filter(|line| line.contains(" & 0.")).count(), 194);
}

#[test]
fn b_files_have_the_indices_of_the_oeis() {
    let folder = Folder::with_data();
    let terms = |arguments: &str| folder.ok(&format!("table {arguments} --format bfile"));
    // A000170, A141843 and A319284.
    assert_eq!(terms("solution_counts -n 7..8 --columns total"), "7 40\n8 92\n");
    assert_eq!(terms("solution_counts -n 7..8 --columns n,total"), "7 40\n8 92\n");
    assert_eq!(terms("lex_first -n 1..4"), "1 1\n2 0\n3 0\n4 0\n5 0\n6 0\n7 2\n8 4\n9 1\n10 3\n");
    assert_eq!(terms("leaf_lengths -n 1..2 --columns nodes"), "0 1\n1 1\n2 1\n3 1\n4 2\n5 0\n");
    for table in ["lex_first", "leaf_lengths --columns nodes", "activity --columns count"] {
        let (all, last) = (terms(&format!("{table} -n 1..9")), terms(&format!("{table} -n 7..9")));
        assert!(all.ends_with(&format!("\n{last}")), "{table}");
    }
    // The stored first arrangements have a gap, before which the b-file ends.
    let stored = folder.rows("lex_first");
    let last = (1..).zip(&stored).take_while(|(n, row)| row[0] == n.to_string()).count();
    assert!(last < stored.len());
    assert_eq!(terms("lex_first --quiet"), terms(&format!("lex_first -n 1..{last}")));
    assert!(terms("leaf_sequence -n 8 --columns length").starts_with("1 5\n2 5\n"));
    assert!(terms("leaf_lengths -n 4 --columns length,nodes").starts_with("0 1\n1 4\n2 6\n"));

    let refused = [
        ("leaf_counts", "give --columns with one of: leaves, complete"),
        ("leaf_counts --columns leaves,complete,short", "holds one column"),
        ("leaf_counts --columns complete_share", "`complete_share` has none at n = 4"),
        ("lex_first -n 4..6,8", "n = 7 has no row; choose the sizes 4..6"),
        ("gaps -n 7 --columns gap,count", "`gap` has 2 where 1 is due"),
        ("gaps -n 7 --columns count", "`gap` has 2 where 1 is due"),
        ("claims", "choose another format"),
    ];
    for (arguments, mend) in refused {
        folder.fails(&format!("table {arguments} --format bfile"), 2, mend);
    }
    folder.write(
        "data/solution_counts.csv",
        "n,total,unique,half_turn,quarter_turn\n27,2.3E+17,1,1,0\n",
    );
    folder.fails("table solution_counts --columns total --format bfile", 2, "none at n = 27");
}

#[test]
fn the_citation_has_the_packages_version_and_a_date() {
    let version = concat!("\nversion: ", env!("CARGO_PKG_VERSION"), "\n");
    let citation = include_str!("../../CITATION.cff");
    // BibTeX takes its year from the date.
    assert!(citation.contains(version) && citation.contains("\ndate-released: 20"));
}
