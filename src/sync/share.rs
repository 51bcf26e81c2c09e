//! Which worker should follow which cluster. Every worker works this out alike, and acts on its own part.

use std::collections::BTreeMap;

use crate::store::write::{Ability, Offers};

/// The worker for each cluster that one offers to follow or holds.
///
/// A lease moves only to a worker that is known to be able, and only from one that is unable or has two more.
pub fn share<'a>(workers: &BTreeMap<i64, &'a Offers>, leases: &'a BTreeMap<String, i64>) -> BTreeMap<&'a str, i64> {
    let mut holders: BTreeMap<&str, i64> = leases.iter().map(|(cluster, worker)| (&**cluster, *worker)).collect();
    let mut loads: BTreeMap<i64, usize> = BTreeMap::new();
    holders.values().for_each(|worker| *loads.entry(*worker).or_default() += 1);
    let mut candidates: BTreeMap<&str, BTreeMap<i64, Ability>> = BTreeMap::new();
    for (worker, offers) in workers {
        for (cluster, ability) in *offers {
            candidates.entry(cluster).or_default().insert(*worker, *ability);
        }
    }
    // Each move betters a cluster's worker or evens the loads, so the moves come to an end.
    let mut has_moved = true;
    while std::mem::take(&mut has_moved) {
        for (cluster, abilities) in &candidates {
            let load = |worker: &i64| loads.get(worker).copied().unwrap_or(0);
            let ranked = abilities.iter().map(|(worker, ability)| (*ability, load(worker), *worker));
            let Some((ability, least, best)) = ranked.min() else { continue };
            let is_due = holders.get(cluster).is_none_or(|holder| match abilities.get(holder) {
                Some(own) => ability == Ability::Able && (*own == Ability::Unable || load(holder) > least + 1),
                None => false,
            });
            if is_due {
                if let Some(former) = holders.insert(cluster, best) {
                    loads.entry(former).and_modify(|load| *load -= 1);
                }
                *loads.entry(best).or_default() += 1;
                has_moved = true;
            }
        }
    }
    holders
}

#[cfg(test)]
mod tests {
    use super::*;
    use Ability::{Able, Unable, Unknown};

    /// Lets the workers act in a random order, each on what it sees, until none has anything left to do.
    fn settle(offers: &[Offers], leases: &mut BTreeMap<String, i64>, random: &mut fastrand::Rng) {
        let workers: BTreeMap<i64, &Offers> = (0..).zip(offers).collect();
        for _ in 0..1000 {
            let (seen, me) = (leases.clone(), random.i64(0..offers.len() as i64));
            let shares = share(&workers, &seen);
            if shares.iter().all(|(cluster, worker)| seen.get(*cluster) == Some(worker)) {
                return;
            }
            for (cluster, worker) in shares {
                match seen.get(cluster) {
                    None if worker == me => drop(leases.insert(cluster.into(), me)),
                    Some(holder) if *holder == me && worker != me => drop(leases.remove(cluster)),
                    _ => {}
                }
            }
        }
        unreachable!("the leases never settle: {offers:?}");
    }

    #[test]
    fn workers_that_join_end_up_with_even_shares_of_what_they_can_reach() {
        for seed in 0..300 {
            let (mut random, mut offers, mut leases) = (fastrand::Rng::with_seed(seed), Vec::new(), BTreeMap::new());
            for _ in 0..4 {
                let abilities = [Some(Able), Some(Able), Some(Able), Some(Unknown), Some(Unable), None];
                let offer = |cluster: u8| Some((cluster.to_string(), random.choice(abilities)??));
                offers.push((0..12).filter_map(offer).collect::<Offers>());
                settle(&offers, &mut leases, &mut random);
            }
            let load = |worker| leases.values().filter(|holder| **holder == worker).count();
            for (worker, own) in (0..).zip(&offers) {
                for (cluster, ability) in own {
                    let holder = leases[cluster];
                    let holders_ability = offers[holder as usize][cluster];
                    assert!(
                        *ability != Able || (holders_ability != Unable && load(holder) <= load(worker) + 1),
                        "{seed}"
                    );
                }
            }
        }
    }

    #[test]
    fn a_worker_that_joins_takes_no_more_than_its_share() {
        let all: Offers = (0..10).map(|cluster| (cluster.to_string(), Able)).collect();
        let leases: BTreeMap<String, i64> = all.keys().cloned().zip([0, 1].into_iter().cycle()).collect();
        let shares = share(&[(0, &all), (1, &all), (2, &all)].into(), &leases);
        assert_eq!(shares.iter().filter(|(cluster, worker)| leases[**cluster] != **worker).count(), 3);
    }
}
