//! Union-find, for telling which areas or rooms are already joined.

/// Disjoint sets of the numbers below a count.
pub struct DisjointSets {
    parents: Vec<u32>,
}

impl DisjointSets {
    pub fn new(count: usize) -> Self {
        Self {
            parents: (0..count as u32).collect(),
        }
    }

    /// Adds the next number, in a set of its own.
    pub fn add(&mut self) -> usize {
        self.parents.push(self.parents.len() as u32);
        self.parents.len() - 1
    }

    /// The member that stands for a set. Each search halves the path for the next.
    pub fn root(&mut self, mut member: usize) -> usize {
        while self.parents[member] as usize != member {
            let grandparent = self.parents[self.parents[member] as usize];
            self.parents[member] = grandparent;
            member = grandparent as usize;
        }
        member
    }

    /// Merges two sets, and says whether they were apart.
    #[inline]
    pub fn unite(&mut self, a: usize, b: usize) -> bool {
        let a = self.root(a);
        let b = self.root(b);
        self.parents[a.max(b)] = a.min(b) as u32;
        a != b
    }
}
