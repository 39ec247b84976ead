//! A loose quadtree of boxes that move.
//!
//! A box lives in the deepest square that holds its middle and is at least twice as wide as it.
//! Each square's reach overlaps its neighbours', so a box that moves a little stays where it is.

use super::grid_point::{GridBox, GridPoint, Segment};

/// A leaf splits above this many boxes, and a branch folds at half as many.
const CROWD: usize = 16;

#[derive(Clone, Copy, Debug)]
struct Entry {
    bounds: GridBox,
    key: u32,
}

#[derive(Clone, Debug)]
struct Node {
    reach: GridBox,
    center: GridPoint,
    half: i32,
    parent: u32,
    /// The first of four, or 0 for a leaf.
    children: u32,
    /// The boxes here and below.
    count: u32,
    items: Vec<Entry>,
}

impl Node {
    fn new(center: GridPoint, half: i32, parent: u32) -> Self {
        let reach = GridBox::at(center).padded(half + half / 2 + 1);
        Self { reach, center, half, parent, children: 0, count: 0, items: Vec::new() }
    }

    #[inline]
    fn quarter(&self, grid_point: GridPoint) -> u32 {
        u32::from(grid_point.x >= self.center.x) | u32::from(grid_point.y >= self.center.y) << 1
    }

    /// The child in which a box belongs, if there is one.
    #[inline]
    fn child_for(&self, bounds: GridBox) -> Option<u32> {
        let size = bounds.max - bounds.min;
        let middle = Segment::new(bounds.min, bounds.max).middle();
        (self.children != 0 && size.x.max(size.y) <= self.half / 2)
            .then(|| self.children + self.quarter(middle))
    }
}

/// What a search meets.
pub(crate) enum Met {
    /// A group of boxes, all within these bounds.
    Group(GridBox),
    /// One box, and its key.
    Entry(GridBox, u32),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Quadtree {
    nodes: Vec<Node>,
    /// The first nodes of unused blocks of four.
    vacant: Vec<u32>,
    /// By key, the node and the position in it.
    homes: Vec<(u32, u32)>,
}

impl Quadtree {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.nodes.first().is_none_or(|root| root.count == 0)
    }

    /// Adds a box. Keys should be small numbers.
    pub fn insert(&mut self, key: u32, bounds: GridBox) {
        if self.nodes.is_empty() {
            self.nodes.push(Node::new(GridPoint::ZERO, GridPoint::LIMIT, 0));
        }
        self.homes.resize(self.homes.len().max(key as usize + 1), (0, 0));
        self.sink(0, Entry { bounds, key });
    }

    pub fn update(&mut self, key: u32, bounds: GridBox) {
        let (index, position) = self.homes[key as usize];
        let node = &mut self.nodes[index as usize];
        if node.reach.union(bounds) == node.reach && node.child_for(bounds).is_none() {
            node.items[position as usize].bounds = bounds;
        } else {
            self.remove(key);
            self.insert(key, bounds);
        }
    }

    pub fn remove(&mut self, key: u32) {
        let (mut index, position) = self.homes[key as usize];
        let items = &mut self.nodes[index as usize].items;
        items.swap_remove(position as usize);
        if let Some(moved) = items.get(position as usize) {
            self.homes[moved.key as usize].1 = position;
        }
        loop {
            let node = &mut self.nodes[index as usize];
            node.count -= 1;
            let parent = node.parent;
            if node.count as usize <= CROWD / 2 {
                self.fold(index);
            }
            if index == 0 {
                return;
            }
            index = parent;
        }
    }

    fn sink(&mut self, mut index: u32, item: Entry) {
        loop {
            let node = &mut self.nodes[index as usize];
            node.count += 1;
            let Some(child) = node.child_for(item.bounds) else { break };
            index = child;
        }
        self.keep(index, item);
        let node = &self.nodes[index as usize];
        if node.children == 0 && node.items.len() > CROWD && node.half > 1 {
            self.split(index);
        }
    }

    fn keep(&mut self, index: u32, item: Entry) {
        let items = &mut self.nodes[index as usize].items;
        self.homes[item.key as usize] = (index, items.len() as u32);
        items.push(item);
    }

    fn split(&mut self, index: u32) {
        let Node { center, half, .. } = self.nodes[index as usize];
        let first = self.vacant.pop().unwrap_or(self.nodes.len() as u32);
        for quarter in 0..4 {
            let offset = |bit: u32| if quarter & bit == 0 { -half / 2 } else { half / 2 };
            let child = Node::new(center + GridPoint::new(offset(1), offset(2)), half / 2, index);
            match self.nodes.get_mut((first + quarter) as usize) {
                Some(old) => *old = Node { items: std::mem::take(&mut old.items), ..child },
                None => self.nodes.push(child),
            }
        }
        let node = &mut self.nodes[index as usize];
        let crowd: smallvec::SmallVec<[Entry; CROWD + 1]> = node.items.drain(..).collect();
        (node.children, node.count) = (first, 0);
        for item in crowd {
            let node = &mut self.nodes[index as usize];
            node.count += 1;
            // A box that has drifted may be out of its child's reach.
            let child = node.child_for(item.bounds).filter(|&child| {
                let reach = self.nodes[child as usize].reach;
                reach.union(item.bounds) == reach
            });
            match child {
                Some(child) => self.sink(child, item),
                None => self.keep(index, item),
            }
        }
    }

    fn fold(&mut self, index: u32) {
        let first = std::mem::take(&mut self.nodes[index as usize].children);
        if first == 0 {
            return;
        }
        for child in first..first + 4 {
            self.fold(child);
            while let Some(item) = self.nodes[child as usize].items.pop() {
                self.keep(index, item);
            }
        }
        self.vacant.push(first);
    }

    /// Visits what overlaps `area`, roughly in order of distance from `eye`. A group is opened only
    /// if `visit` returns true.
    #[inline]
    pub fn search(&self, area: GridBox, eye: GridPoint, visit: &mut impl FnMut(Met) -> bool) {
        if let Some(root) = self.nodes.first() {
            self.open(root, area, eye, visit);
        }
    }

    fn open(
        &self,
        node: &Node,
        area: GridBox,
        eye: GridPoint,
        visit: &mut impl FnMut(Met) -> bool,
    ) {
        for item in node.items.iter().filter(|item| item.bounds.overlaps(area)) {
            visit(Met::Entry(item.bounds, item.key));
        }
        if node.children == 0 {
            return;
        }
        let nearest = node.quarter(eye);
        for turn in 0..4 {
            let child = &self.nodes[(node.children + (nearest ^ turn)) as usize];
            if (child.count > 0) & child.reach.overlaps(area)
                && (child.children == 0 || visit(Met::Group(child.reach)))
            {
                self.open(child, area, eye, visit);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn searches_equal_a_scan_after_any_edits() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut tree, mut boxes) = (Quadtree::default(), [None::<GridBox>; 300]);
        for round in 0..60_000 {
            let spread = 1 << (4 + round / 2500);
            let mut grid_point =
                |most: i32| GridPoint::new(random.i32(-most..most), random.i32(-most..most));
            let (far, near, size) =
                (grid_point(spread), grid_point(spread / 16), grid_point(spread / 8).x.abs());
            let key = random.usize(..boxes.len());
            let middle = |old: GridBox| Segment::new(old.min, old.max).middle();
            let bounds = GridBox::at(boxes[key].map_or(far, |old| middle(old) + near)).padded(size);
            match boxes[key].replace(bounds) {
                None => tree.insert(key as u32, bounds),
                Some(_) if random.u8(..8) > 0 => tree.update(key as u32, bounds),
                Some(_) => {
                    boxes[key] = None;
                    tree.remove(key as u32);
                }
            }
            let mut found = Vec::new();
            tree.search(bounds, far, &mut |met| {
                found.extend(if let Met::Entry(_, key) = met { Some(key as usize) } else { None });
                true
            });
            found.sort_unstable();
            let overlaps = |&key: &usize| boxes[key].is_some_and(|other| other.overlaps(bounds));
            assert_eq!(found, (0..boxes.len()).filter(overlaps).collect::<Vec<_>>());
        }
    }
}
