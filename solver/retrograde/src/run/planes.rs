//! The planes of a running solve, and the loan of some to a task.

use crate::plan::{Name, Use, Work};
use crate::planes::{Plane, Pool};
use std::cell::{RefCell, RefMut};
use std::collections::HashMap;
use std::io;
use std::sync::Arc;

/// The planes that no task is writing.
#[derive(Default)]
pub(super) struct PlaneStore {
    pub(super) pool: Arc<Pool>,
    planes: HashMap<Name, Arc<Plane>>,
}

/// The planes that one task names.
#[derive(Default)]
pub(super) struct Lent {
    shared: HashMap<Name, Arc<Plane>>,
    own: HashMap<Name, RefCell<Plane>>,
}

impl PlaneStore {
    pub(super) fn lend(&mut self, work: &Work) -> io::Result<Lent> {
        let mut lent = Lent::default();
        for (name, how) in work.uses() {
            let Some(layout) = name.layout() else { continue };
            let plane = match how {
                Use::Read => {
                    lent.shared.insert(name, self.planes[&name].clone());
                    continue;
                }
                Use::Edit => self
                    .planes
                    .remove(&name)
                    .and_then(Arc::into_inner)
                    .expect("an edit waits for all readers"),
                Use::Make => Plane::new(&self.pool, layout)?,
            };
            lent.own.insert(name, RefCell::new(plane));
        }
        Ok(lent)
    }

    /// Takes back a task's planes, and drops those that are `spent`.
    pub(super) fn take_back(&mut self, lent: Lent, spent: &[Name]) {
        self.planes
            .extend(lent.own.into_iter().map(|(name, plane)| (name, Arc::new(plane.into_inner()))));
        self.planes.retain(|name, _| !spent.contains(name));
    }
}

impl Lent {
    pub(super) fn read(&self, name: Name) -> &Plane {
        &self.shared[&name]
    }

    pub(super) fn write(&self, name: Name) -> RefMut<'_, Plane> {
        self.own[&name].borrow_mut()
    }
}
