//! Counts the layers of any search.

use crate::cost::Cost;
use crate::error::Abort;
use crate::limits::{Buffer, CostMonitor};
use crate::outcome::Layer;

/// The layers that `advance` gives, and how it ended.
pub fn count_layers<C: Cost>(
    monitor: &mut CostMonitor<C>,
    advance: &mut dyn FnMut(&mut CostMonitor<C>) -> Result<Option<Layer<C>>, Abort>,
) -> LayerCounts<C> {
    let mut layers = Buffer::new(&monitor.budget);
    let mut collect = || {
        while let Some(layer) = advance(monitor)? {
            monitor.outside_trial(|| layers.push(layer))?;
        }
        Ok(())
    };
    let abort = collect().err();
    LayerCounts { layers: layers.into_vec(), abort }
}

/// The layers that were finished, and why the search ended early, if it did.
pub struct LayerCounts<C> {
    pub layers: Vec<Layer<C>>,
    pub abort: Option<Abort>,
}

impl<C> From<Abort> for LayerCounts<C> {
    fn from(abort: Abort) -> Self {
        Self { layers: Vec::new(), abort: Some(abort) }
    }
}
