//! Pictures of stacks and pegs in ASCII, at most 76 columns wide so that a report can indent them.

use crate::hanoi::Pegs;

const WIDTH: usize = 76;

/// Why something stands out. Each has a character of its own, so colour is only an extra.
#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    /// It moved in this step: `*`.
    Moved,
    /// It was sent home in this step: `^`.
    Home,
}

/// Gives marked text its colour, or returns it as it is.
pub type Paint = fn(Mark, &str) -> String;

/// Some steps of the right solution to an input.
#[non_exhaustive]
pub struct Drawing {
    /// How many steps there are in all.
    pub total: u64,
    /// A heading and a picture for each step that was asked for.
    pub steps: Vec<String>,
    /// What the marks mean.
    pub legend: &'static str,
    /// A remark on input that was not drawn.
    pub warning: Option<String>,
}

/// A cell of a picture: its text, and whether that is marked.
type Cell = (String, Option<Mark>);

/// Columns of cells, each from the bottom up, as lines of text. A cell is centred in its column.
fn rows(columns: &[Vec<Cell>], width: usize, filler: &str, paint: Paint) -> String {
    let height = columns.iter().map(Vec::len).max().unwrap_or(0);
    let row = |level: usize| {
        let cell = |column: &Vec<Cell>| {
            let (text, mark) = column.get(level).map_or((filler, None), |cell| (&cell.0, cell.1));
            let padded = format!("{text:^width$}");
            mark.map_or(padded.clone(), |mark| {
                padded.replace(text.trim(), &paint(mark, text.trim()))
            })
        };
        columns.iter().map(cell).collect::<String>().trim_end().to_string() + "\n"
    };
    (0..height).rev().map(row).collect()
}

/// The stacks on the table, over their positions. A table that is too wide goes on below.
pub(crate) fn table(
    stacks: &[Vec<usize>],
    mark: impl Fn(usize) -> Option<Mark>,
    paint: Paint,
) -> String {
    let digits = (stacks.len() - 1).to_string().len();
    let width = if stacks.len() * (digits + 2) <= WIDTH { digits + 2 } else { digits + 1 };
    let cell = |block: usize, mark: Option<Mark>| {
        let sign = mark.map_or("", |mark| if mark == Mark::Moved { "*" } else { "^" });
        (format!("{:>width$}", format!("{sign}{block}")), mark)
    };
    let column = |(position, stack): (usize, &Vec<usize>)| {
        let blocks = stack.iter().map(|&block| cell(block, mark(block)));
        [cell(position, None), ("-".repeat(width), None)].into_iter().chain(blocks).collect()
    };
    let columns: Vec<Vec<Cell>> = stacks.iter().enumerate().map(column).collect();
    let bands: Vec<_> =
        columns.chunks(WIDTH / width).map(|band| rows(band, width, "", paint)).collect();
    bands.join("\n")
}

/// The pegs of an `n`-disk tower, over their names.
pub(crate) fn pegs(
    pegs: &Pegs,
    n: u32,
    moved: Option<u32>,
    names: [char; 3],
    paint: Paint,
) -> String {
    // Past this many disks, neighbours share a width, and only their numbers tell them apart.
    const WIDEST_WING: u32 = 11;
    let (widest, digits) = (n.min(WIDEST_WING), n.to_string().len());
    let width = 2 * widest as usize + digits + 1;
    let cell = |disk: u32| {
        let mark = (moved == Some(disk)).then_some(Mark::Moved);
        let fill = if mark.is_some() { "*" } else { "=" };
        let wing = fill.repeat((disk * widest).div_ceil(n) as usize);
        (format!("{wing}{disk}{wing}"), mark)
    };
    let column = |(disks, name): (&Vec<u32>, char)| {
        let mut cells = vec![(format!("{name:-^0$}", width - 1), None)];
        for run in disks.chunk_by(|lower, upper| *lower == upper + 1) {
            match run {
                [first, between @ .., last] if n > WIDEST_WING && between.len() > 2 => {
                    let gap = format!("({} to {})", first - 1, last + 1);
                    cells.extend([cell(*first), (gap, None), cell(*last)]);
                }
                _ => cells.extend(run.iter().map(|&disk| cell(disk))),
            }
        }
        cells
    };
    rows(&pegs.iter().zip(names).map(column).collect::<Vec<_>>(), width, "|", paint)
}
