//! Opens the layers of a search on disk or on a cluster.

use super::plan::{Layout, Purpose};
use super::run::Run;
use super::task::Task;
use crate::algorithm::Wanted;
use crate::choice::Store;
use crate::cost::Cost;
use crate::error::{Abort, Error};
use crate::fingerprint::Fingerprint;
use crate::space::Costs;

impl<'a, C: Cost> Run<'a, C> {
    /// Opens the folder, or joins the other processes. The search must have one or the other.
    pub(super) fn open_remote(&mut self, task: &mut dyn Task<'a, C>, wanted: Wanted) -> Result<(), Abort> {
        let (config, monitor) = (&self.config, &mut self.monitor);
        let site = config.site.as_ref().expect("the search is not in memory");
        if task.costs() != Costs::Unit {
            return Err(Error::InMemoryOnly("its moves do not all cost 1").into());
        }
        config.choices.exhaustive_algorithm(Costs::Unit)?;
        let rules = task.fingerprint().ok_or(Error::InMemoryOnly("its rules have no fingerprint"))?;
        let fingerprint = Fingerprint::new("layers").part(rules).numbers([wanted as u64]);

        let room = site.room(fingerprint, config.settings.memory)?;
        let candidates = config.candidates(task, Purpose::Bfs(wanted), room)?;
        let mut backends = candidates.dense.iter().map(|&(_, backend)| backend).chain(candidates.sparse);
        let backend =
            backends.find(|&backend| !matches!(config.layouts[backend], Layout::Hashed | Layout::Grid(_)));
        let backend = backend.ok_or(Error::InMemoryOnly("its states are neither packed nor ranked"))?;

        let fingerprint = task.backend_fingerprint(backend).into_iter().fold(fingerprint, Fingerprint::part);
        if config.layouts[backend].store() != Store::Blocks {
            task.check_reversal();
        }
        let opened = task.open_layers(backend, wanted, true, &mut |query, keys| {
            monitor.store = Some(config.layouts[backend].store());
            site.open(fingerprint, query, keys, monitor)
        });
        if let (Err(abort), None) = (&opened, monitor.store) {
            site.abandon(abort);
        }
        opened
    }
}
