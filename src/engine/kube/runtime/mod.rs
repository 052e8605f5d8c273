//! What the kubelet, the kernel and the autoscaler do with a pod once it runs.

pub mod autoscale;
pub mod cgroup;
pub mod eviction;
pub mod heap;
pub mod memory;
pub mod observed;
pub mod owners;
pub mod pressure;
pub mod throttle;
