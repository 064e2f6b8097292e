//! The paths of a directed acyclic graph, in the order of the moves.

/// Counts through the paths as an odometer does: the last fork changes first.
#[derive(Default)]
pub struct PathEnumerator {
    /// For each fork on the next path: which option it takes, and of how many. Later forks take the first.
    choices: Vec<(usize, usize)>,
    is_done: bool,
}

impl PathEnumerator {
    pub fn is_done(&self) -> bool {
        self.is_done
    }

    /// Walks the next path. `options` are the nodes where a path can begin. `visit` takes each node of the
    /// path, and lists the nodes that can follow it; the path ends where there are none.
    pub fn walk<N, E>(
        &mut self,
        mut options: Vec<N>,
        mut visit: impl FnMut(N, &mut Vec<N>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut forks, mut walked) = (0, Ok(()));
        while walked.is_ok() && !options.is_empty() {
            let node = options.swap_remove(self.choose(&mut forks, options.len()));
            options.clear();
            walked = visit(node, &mut options);
        }
        self.advance();
        walked
    }

    #[inline]
    fn choose(&mut self, forks: &mut usize, options: usize) -> usize {
        if options == 1 {
            return 0;
        }
        *forks += 1;
        self.choices.resize(self.choices.len().max(*forks), (0, options));
        // Rules that vary may give fewer options than before.
        self.choices[*forks - 1].0.min(options - 1)
    }

    fn advance(&mut self) {
        while self.choices.pop_if(|(choice, options)| *choice + 1 == *options).is_some() {}
        match self.choices.last_mut() {
            Some((choice, _)) => *choice += 1,
            None => self.is_done = true,
        }
    }
}
