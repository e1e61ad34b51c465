"""A run's figures, as text."""

from collections import Counter

from tests.slow.faults.deployment import LINE_WAITS_SECONDS

TURNS_SHOWN = 10


def late_webhooks(run):
    """Those that LINE stopped waiting for, unless their own process had been killed."""
    return [
        attempt
        for attempt in run.post.attempts
        if attempt.seconds >= LINE_WAITS_SECONDS
        and not any(down.server == attempt.server for down in _downtimes_during(run, attempt))
    ]


def describe(run):
    attempts, verdict = run.post.attempts, run.verdict
    seconds = sorted(attempt.seconds for attempt in attempts if attempt.status)
    p50, p99 = (seconds[len(seconds) * percent // 100] for percent in (50, 99))
    chats = len(run.tables) + len(run.live_tables)
    rows = {
        "Events": f"{run.events} in {chats} chats, {run.seconds:.0f} s, seed {run.plan.seed}",
        "Behind LINE's clock": f"{sum(table.record.was_behind for table in run.tables)} chats",
        "Games finished": _counts(verdict.games),
        "Played": _counts(verdict.played),
        "Checked": f"{verdict.boards} boards, {len(verdict.races)} races, {run.pushes_charged} pushes",
        "ライブ": _live(run),
        "Page mishaps": _counts(run.network.counts),
        "Webhook mishaps": _counts(run.post.counts),
        "LINE's faults": _counts(run.line_faults.counts),
        "Outages": _counts(run.happened),
        "Webhooks": _counts(Counter(str(attempt.status or "no answer") for attempt in attempts)),
        "Answered in": f"p50 {p50:.2f} s, p99 {p99:.2f} s, at most {seconds[-1]:.2f} s",
        "Over 2 s": _counts(Counter(_occasion(run, attempt) for attempt in late_webhooks(run))),
        "Logged": _counts(Counter(entry["event"] for entry in run.deployment.logged())),
    }
    for name in dict.fromkeys(down.name for down in run.outages.downtimes if down.slots):
        failovers = [down for down in run.outages.downtimes if down.name == name]
        problems = [problem for down, problem in run.rolled_back if down.name == name]
        rows[name] = (
            f"{sum(problem.moves for problem in problems)} moves lost in {len(failovers)} failovers "
            f"of at most {max(down.ended - down.started for down in failovers):.1f} s "
            f"({_counts(Counter(problem.kind for problem in problems))})"
        )
    rows["Problems"] = _counts(Counter(problem.kind for problem in run.problems))
    lines = [f"{name}: {value}" for name, value in rows.items()]
    return "\n".join([*lines, *(f"  {problem}" for problem in run.problems[:10])])


def leading_up_to(problem, run):
    """Its chat's last turns, or all since the turn that it rests on."""
    first = problem.rests_on[0] if problem.rests_on else max(problem.turn - TURNS_SHOWN, 0)
    for table in (each for each in run.live_tables if each.chat.id == problem.chat_id):
        for at, turn in enumerate(table.live.turns[first : problem.turn + 1], first):
            yield from (
                f"{at} {each.id or 'typed'} {each.sender}> {each.text} {each.card}" for each in turn.moves
            )
            yield from (
                f"{at} to {each.move.id}> {each.status} {each.body}" for each in turn.answers if each.move
            )
            yield from (f"{at} to {each.reader or 'the group'}> {each.text!r}" for each in turn.seen)
            yield f"{at} stored> {turn.stored[:6]}"
    for record in (each for each in run.records if each.chat_id == problem.chat_id):
        for at, turn in enumerate(record.turns[first : problem.turn + 1], first):
            yield from (f"{at} {each.timestamp} {each.sender}> {each.text}" for each in turn.typed)
            yield from (f"{at} to {each.reader or 'the group'}> {each.text!r}" for each in turn.seen)


def _live(run):
    turns = [turn for table in run.live_tables for turn in table.live.turns]
    moves = sum(move.link is not None for turn in turns for move in turn.moves)
    statuses = Counter(str(answer.status) for turn in turns for answer in turn.answers)
    return (
        f"{len(run.live_tables)} chats, {moves} page moves, {run.verdict.pages} pages compared at rest, "
        f"{statuses.total()} responses searched ({_counts(statuses)})"
    )


def _occasion(run, attempt):
    return next((f"during {down.name}" for down in _downtimes_during(run, attempt)), "with no outage")


def _downtimes_during(run, attempt):
    ended = attempt.started + attempt.seconds
    return [down for down in run.outages.downtimes if down.started <= ended and attempt.started <= down.ended]


def _counts(counter):
    return "; ".join(f"{name} ×{count}" for name, count in sorted(counter.items())) or "none"
