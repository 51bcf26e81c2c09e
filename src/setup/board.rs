//! The tasks of each namespace, and how news and outcomes change them. It does no input or output.
//!
//! A namespace has one task for its objects, and a queue of events. A delivered `namespace.created` stays as the
//! proof that a `namespace.deleted` will be owed.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::converge::Success;
use super::namespace::Namespace;
use crate::model::time;
use crate::store::write::Task;

const OBJECTS: &str = "objects";
const CREATED: &str = "namespace.created";
const DELETED: &str = "namespace.deleted";

/// A namespace's two lanes never wait for each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lane {
    Objects,
    Events,
}

#[derive(Default)]
pub struct Board {
    tasks: BTreeMap<String, Vec<Task>>,
    has_webhook: bool,
    unsaved: BTreeSet<String>,
    due: BTreeSet<(Lane, String)>,
}

fn is_next(task: &Task, lane: Lane) -> bool {
    match lane {
        Lane::Objects => task.name == OBJECTS,
        Lane::Events => task.name != OBJECTS && task.done_at.is_none(),
    }
}

impl Board {
    pub fn new(saved: Vec<(String, Task)>, has_webhook: bool) -> Board {
        let mut board = Board { has_webhook, ..Board::default() };
        for (name, mut task) in saved {
            if !has_webhook && task.name != OBJECTS && task.error.take().is_some() {
                board.unsaved.insert(name.clone());
            }
            board.due.insert((Lane::Events, name.clone()));
            board.tasks.entry(name).or_default().push(task);
        }
        board
    }

    /// Takes note of a namespace that exists.
    pub fn observe(&mut self, namespace: &Namespace, is_selected: bool) {
        let Namespace { name, uid, .. } = namespace;
        self.retire(name, |known| known != uid);
        if is_selected && !namespace.is_terminating() {
            let (workspace, created_at) = (namespace.workspace(), namespace.created_at());
            let detail = json!({"name": name, "uid": uid, "workspace": workspace, "created_at": created_at});
            let new = |task: &str| Task {
                name: task.into(),
                uid: uid.clone(),
                detail: detail.to_string(),
                ..Task::default()
            };
            let tasks = self.tasks.entry(name.clone()).or_default();
            let before = tasks.clone();
            match tasks.iter_mut().find(|task| task.name == OBJECTS) {
                Some(task) if task.uid == *uid => task.detail = detail.to_string(),
                Some(task) => *task = new(OBJECTS),
                None => tasks.push(new(OBJECTS)),
            }
            if self.has_webhook && !tasks.iter().any(|task| task.name == CREATED && task.uid == *uid) {
                tasks.push(new(CREATED));
                self.due.insert((Lane::Events, name.clone()));
            }
            if *tasks != before {
                self.unsaved.insert(name.clone());
            }
        }
        self.touch(name);
    }

    /// Takes note that the namespaces of this name whose uid `is_gone` have been deleted.
    pub fn retire(&mut self, name: &str, is_gone: impl Fn(&str) -> bool) {
        let Some(tasks) = self.tasks.get_mut(name) else { return };
        let is_told = |uid: &str| tasks.iter().any(|task| task.name == DELETED && task.uid == uid);
        let owed = tasks.iter().filter(|task| task.name == CREATED && is_gone(&task.uid) && !is_told(&task.uid));
        let deletion = |Task { uid, detail, .. }: Task| Task { name: DELETED.into(), uid, detail, ..Task::default() };
        let owed: Vec<Task> = owed.cloned().map(deletion).collect();
        if !owed.is_empty() {
            tasks.extend(owed);
            self.unsaved.insert(name.into());
            self.due.insert((Lane::Events, name.into()));
        }
        self.touch(name);
    }

    /// Asks for a pass over a namespace, if it is one that set-up looks after.
    pub fn touch(&mut self, name: &str) {
        self.due.insert((Lane::Objects, name.into()));
    }

    /// The same for the namespaces of a workspace, or for all.
    pub fn touch_all(&mut self, workspace: Option<&str>) {
        let is_in = |task: &Task, workspace: &str| {
            serde_json::from_str(&task.detail).is_ok_and(|detail: Value| detail["workspace"] == workspace)
        };
        for (name, tasks) in &self.tasks {
            if workspace.is_none_or(|workspace| tasks.iter().any(|task| is_in(task, workspace))) {
                self.due.insert((Lane::Objects, name.clone()));
            }
        }
    }

    pub fn names(&self) -> BTreeSet<String> {
        self.tasks.keys().cloned().collect()
    }

    pub fn next(&self, lane: Lane, name: &str) -> Option<&Task> {
        let tasks = self.tasks.get(name).filter(|_| lane == Lane::Objects || self.has_webhook)?;
        tasks.iter().find(|task| is_next(task, lane))
    }

    /// Takes the outcome of a lane's next task. `is_stale` says that news came while it ran.
    pub fn finish(&mut self, lane: Lane, name: &str, outcome: Result<Success, String>, is_stale: bool) {
        let Some(tasks) = self.tasks.get_mut(name) else { return };
        let Some(task) = tasks.iter_mut().find(|task| is_next(task, lane)) else { return };
        let uid = task.uid.clone();
        match outcome {
            Err(error) => (task.attempts, task.error) = (task.attempts + 1, Some(error)),
            Ok(Success::Released) if is_stale => {}
            Ok(Success::Released) => tasks.retain(|task| task.name != OBJECTS),
            Ok(Success::Done) if task.name == DELETED => tasks.retain(|task| task.name == OBJECTS || task.uid != uid),
            Ok(Success::Done) => (task.attempts, task.error, task.done_at) = (0, None, Some(time::now())),
        }
        if tasks.is_empty() {
            self.tasks.remove(name);
        }
        self.unsaved.insert(name.into());
    }

    pub fn take_unsaved(&mut self) -> Vec<(String, Vec<Task>)> {
        let names = std::mem::take(&mut self.unsaved).into_iter();
        names.map(|name| (name.clone(), self.tasks.get(&name).cloned().unwrap_or_default())).collect()
    }

    pub fn take_due(&mut self) -> BTreeSet<(Lane, String)> {
        std::mem::take(&mut self.due)
    }

    pub fn first_failure(&self) -> Option<&str> {
        self.tasks.values().flatten().find_map(|task| task.error.as_deref())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn deliver(board: &mut Board, heard: &mut Vec<String>) -> Option<()> {
        heard.push(board.next(Lane::Events, "a").map(|task| format!("{} {}", task.name, task.uid))?);
        board.finish(Lane::Events, "a", Ok(Success::Done), false);
        Some(())
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn each_life_of_a_name_is_told_once_and_in_order(steps in prop::collection::vec(0..6, 0..40)) {
            let (mut board, mut saved) = (Board::new(Vec::new(), true), Vec::new());
            let (mut uid, mut lives, mut heard) = (0, BTreeSet::new(), Vec::new());
            for step in steps {
                match step {
                    0 => {
                        board.observe(&Namespace::read(&json!({"metadata": {"name": "a", "uid": uid.to_string()}})), true);
                        lives.insert(uid);
                    }
                    1 => {
                        board.retire("a", |known| known == uid.to_string());
                        uid += 1;
                    }
                    // A deletion that was missed.
                    2 => uid += 1,
                    3 => board.finish(Lane::Events, "a", Err("down".into()), false),
                    4 => drop(deliver(&mut board, &mut heard)),
                    _ => board = Board::new(saved.iter().cloned().map(|task| ("a".into(), task)).collect(), true),
                }
                saved = board.take_unsaved().pop().map_or(saved, |(_, tasks)| tasks);
            }
            board.retire("a", |_| true);
            while deliver(&mut board, &mut heard).is_some() {}
            let expected: Vec<_> = lives.iter().flat_map(|uid| [CREATED, DELETED].map(|name| format!("{name} {uid}"))).collect();
            prop_assert_eq!(heard, expected);
        }
    }
}
