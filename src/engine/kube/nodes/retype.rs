//! What a pool would be like on another instance type.

use super::catalog::InstanceType;
use super::described::node_template;
use super::labels;
use super::node::{NodeInfo, Size};
use super::pool::NodePool;
use super::reservations::{DISK, GPU, node_size};
use crate::engine::model::{Labels, Machine};
use crate::engine::quantity::Quantity;

impl NodePool {
    pub(super) fn set_instance_type(
        &mut self,
        instance_type: &InstanceType,
        daemon_sets: &[String],
    ) -> Option<()> {
        let Some(description) = &mut self.description else {
            self.template.size = self.pasted_size_on(instance_type);
            let mut machine = Labels::default();
            labels::add_machine(&mut machine, Some(instance_type));
            // Of two labels with one key the first is found.
            self.template.labels.0.splice(..0, machine.0);
            return Some(());
        };
        if matches!(description.machine, Machine::Custom { .. }) {
            description.provider = None;
            description.disk = self.template.size.capacity.get(DISK);
        }
        description.machine = Machine::InstanceType(instance_type.name.to_owned());
        self.template = NodeInfo {
            pool: self.template.pool,
            span: self.template.span,
            ..node_template(description, &self.name, self.spot, daemon_sets).ok()?
        };
        Some(())
    }

    /// Where pasted Nodes differ from their own type, that was chosen for the pool.
    fn pasted_size_on(&self, instance_type: &InstanceType) -> Size {
        let old = &self.template.size;
        let usual = self.instance_type().and_then(InstanceType::named);
        let count = |resource| {
            let units = old.allocatable.get(resource).map(Quantity::units)?;
            u32::try_from(units).ok()
        };
        let mut hardware = instance_type.hardware();
        if let Some(pods) = count("pods")
            && usual.is_none_or(|usual| usual.max_pods != pods)
        {
            hardware.max_pods = pods;
        }
        if hardware.gpus == 0 && usual.is_some_and(|usual| usual.gpus == 0) {
            hardware.gpus = count(GPU).unwrap_or(0);
        }
        let mut size = node_size(instance_type.provider, &hardware);
        for (new, old) in [
            (&mut size.capacity, &old.capacity),
            (&mut size.allocatable, &old.allocatable),
        ] {
            if let Some(disk) = old.get(DISK) {
                new.set(DISK, disk);
            }
        }
        size
    }
}
