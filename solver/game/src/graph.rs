//! A small board's lines, as plain lists.

use super::{Board, Point, Points};

pub(crate) struct Graph {
    pub(crate) lines: Vec<Points>,
    /// By [`Point::index`].
    neighbours: [Points; 64],
}

impl Graph {
    /// `paths` has names of points, with commas between one path and the next.
    pub(crate) fn new(board: Board, paths: &str) -> Graph {
        let mut graph = Graph { lines: Vec::new(), neighbours: [Points::NONE; 64] };
        for path in paths.split(',') {
            let point = |name| board.point_named(name).expect("a point of the board");
            let path = Vec::from_iter(path.split_whitespace().map(point));
            graph.lines.extend(path.windows(3).map(|line| Points::from_iter(line.iter().copied())));
            for (from, to) in
                path.windows(2).flat_map(|pair| [(pair[0], pair[1]), (pair[1], pair[0])])
            {
                graph.neighbours[from.index()] = graph.neighbours[from.index()] | to.into();
            }
        }
        graph
    }

    pub(crate) fn neighbours(&self, set: Points) -> Points {
        set.iter().fold(Points::NONE, |all, point| all | self.neighbours[point.index()])
    }

    fn mills(&self, stones: Points) -> impl Iterator<Item = Points> {
        self.lines.iter().copied().filter(move |&line| (line - stones).is_empty())
    }

    pub(crate) fn in_mills(&self, stones: Points) -> Points {
        self.mills(stones).fold(Points::NONE, |all, mill| all | mill)
    }

    pub(crate) fn closing(&self, stones: Points) -> Points {
        self.lines.iter().fold(Points::NONE, |all, &line| {
            let gaps = line - stones;
            let is_one = gaps.0 & gaps.0.wrapping_sub(1) == 0;
            all | if gaps.is_empty() {
                line
            } else if is_one {
                gaps
            } else {
                Points::NONE
            }
        })
    }

    pub(crate) fn mills_through(&self, stones: Points, point: Point) -> u8 {
        self.mills(stones).filter(|mill| mill.contains(point)).count() as u8
    }
}
