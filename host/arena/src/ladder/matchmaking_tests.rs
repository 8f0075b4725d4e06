use super::*;

/// Bots that take this many milliseconds a game, each with an account of its own. 0 is untried.
fn field(millis: &[u64], goal: Goal) -> Matchmaker {
    let contender = |(version, &millis): (i64, &u64)| Contender {
        version: VersionId(version),
        account: AccountId(version),
        spending: Spending { time: Duration::from_millis(millis), games: millis.min(1) },
        ..Contender::default()
    };
    Matchmaker::new((0..).zip(millis).map(contender).collect(), 2, goal, Capacity::of([2]))
}

fn one_backlog(matchmaker: &mut Matchmaker) -> Vec<NewBatch> {
    let mut load = Load::default();
    std::iter::from_fn(|| matchmaker.next(&mut load)).collect()
}

fn everything(matchmaker: &mut Matchmaker) -> Vec<NewBatch> {
    std::iter::from_fn(|| matchmaker.next(&mut Load::default())).collect()
}

#[test]
fn a_new_bot_goes_first_and_not_against_the_slow_one() {
    let batches = one_backlog(&mut field(&[30_000, 1, 1, 0], Goal::EachBot(400)));
    assert_eq!(
        [&batches[0].members, &batches[1].members],
        [&[3, 1].map(VersionId), &[3, 2].map(VersionId)]
    );
    assert_eq!(batches.iter().filter(|batch| batch.members.contains(&VersionId(3))).count(), 2);
}

#[test]
fn batches_are_sized_by_cost_and_slow_ones_take_at_most_one_for_each_thread() {
    let batches = one_backlog(&mut field(&[30_000, 20_000, 1, 4], Goal::EachPair(400)));
    let (slow, quick): (Vec<_>, Vec<_>) =
        batches.iter().partition(|batch| batch.members.iter().any(|&version| version.0 < 2));
    assert_eq!(slow.iter().map(|batch| batch.size).collect::<Vec<_>>(), [2, 2]);
    assert_eq!(quick.iter().map(|batch| batch.size).collect::<Vec<_>>(), [50; 8]);
}

#[test]
fn many_bots_give_an_account_no_more_turns() {
    let mut matchmaker = field(&[10; 21], Goal::EachBot(4000));
    matchmaker.contenders[1..].iter_mut().for_each(|bot| bot.account = AccountId(1));
    let batches = one_backlog(&mut matchmaker);
    assert!(
        batches.iter().filter(|batch| batch.members.contains(&VersionId(0))).count()
            >= batches.len() / 2
    );
}

#[test]
fn a_final_gives_each_pair_its_games_and_ends() {
    let mut matchmaker = field(&[1, 2, 30, 400, 5000], Goal::EachPair(50));
    let mut met = HashMap::new();
    for mut batch in everything(&mut matchmaker) {
        batch.members.sort_unstable();
        *met.entry(batch.members).or_insert(0) += batch.size;
    }
    assert_eq!(met.into_values().collect::<Vec<_>>(), [50; 10]);
    assert!(matchmaker.is_all_planned());
}

#[test]
fn groups_that_have_their_games_are_still_made_to_meet() {
    let mut matchmaker = field(&[1; 4], Goal::EachBot(30));
    matchmaker.note_played(&[0, 1], 30);
    matchmaker.note_played(&[2, 3], 30);
    assert!(!matchmaker.is_all_planned());
    let [batch] = &everything(&mut matchmaker)[..] else { panic!("one batch joins them") };
    assert!(batch.members[0].0 >= 2 && batch.members[1].0 < 2 && matchmaker.is_all_planned());
}

#[test]
fn a_lone_bot_waits() {
    let mut matchmaker = field(&[0], Goal::EachBot(100));
    assert!(everything(&mut matchmaker).is_empty() && matchmaker.is_all_planned());
}
