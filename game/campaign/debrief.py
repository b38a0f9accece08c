"""Bringing a finished battle home: wounds, deaths, loot, experience, and the story's next step."""

import math
from dataclasses import dataclass

from game.battle.battle import Battle
from game.battle.components import Fate
from game.battle.figure import Figure
from game.campaign import belongings, jobs, roster, spellbooks
from game.campaign.deeds import BattleFacts
from game.campaign.loot import BattleLoot
from game.campaign.missions import company_force
from game.campaign.run import CampaignRun
from game.campaign.state import (
    Absence,
    BattleResult,
    CompanyMember,
    DeadMember,
    Debrief,
    JobOffer,
    JournalEntry,
    MemberResult,
    Rank,
)
from game.campaign.tables import WEEK, camp_tables
from game.campaign.wages import check_loyalty
from game.content.campaign.form import Verdict
from game.content.campaign.links import with_escape
from game.content.catalogue.profile import Recruit
from game.content.names import folded
from game.content.phrases import capital, counted, listed
from game.content.scenario.character_form import MAX_AMOUNT
from game.match.aftermath import character_after
from game.match.homecoming import Homecoming, holds_the_field, homecoming_of
from game.match.outcomes import outcomes_of
from game.match.winnings import Winnings

_SHARES = {Rank.PARTNER: 1, Rank.HENCHMAN: 0.5, Rank.HIRELING: 0}
_SCARRED_AT = -6  # hit points
_HEAVY_LOSSES = 1 / 3  # of those who went


def settle(run: CampaignRun, battle: Battle) -> None:
    """It ends the mission, so a battle is settled only once."""
    assert battle.over
    if run.state.mission:
        _Settlement(run, battle).apply()


@dataclass(frozen=True, slots=True)
class _Participant:
    member: CompanyMember
    recruit: Recruit
    figure: Figure | None  # None if it never arrived
    homecoming: Homecoming


class _Settlement:
    def __init__(self, run: CampaignRun, battle: Battle) -> None:
        mission, force = run.state.mission, company_force(battle.scenario)
        assert mission
        self.run, self.battle, self.side = run, battle, force.name
        self.job: JobOffer = run.job(mission.job)
        self.won = self.side in battle.clock.winners
        self.facts = BattleFacts(battle, outcomes_of(battle))
        self.party = []
        for member, recruit in zip(map(run.member, mission.members), force.recruits, strict=False):
            figure = battle.find_figure(recruit.name)
            homecoming = homecoming_of(battle, figure) if figure else Homecoming.WALKS
            self.party.append(_Participant(member, recruit, figure, homecoming))
        self.loot = BattleLoot(run, battle)
        self.winnings = Winnings(battle, force.name, [each.figure for each in self.party if each.figure])

    def apply(self) -> None:
        run, state, job = self.run, self.run.state, self.job
        verdict: Verdict = "won" if self.won else "lost"
        outcome = jobs.outcome_of(run, job, verdict)
        if not job.scenario and run.campaign.defines_gear(job.id):
            state.gear_from.append(job.id)
        living = [each for each in self.party if each.homecoming.lives]
        gold = self.winnings.gold + outcome.gold
        shares = sum(_SHARES[x.member.rank] for x in living if x.figure)
        share = self.winnings.experience_share(gold, shares) * run.economy.experience
        share += outcome.xp * (1 if self.won else self._share_beaten())
        results = []
        for each in self.party:
            xp = int(share * _SHARES[each.member.rank]) * each.homecoming.lives
            results.append(self._bring_home(each, min(MAX_AMOUNT, xp)))
        self.loot.stash(self.winnings.items(each.recruit for each in self.party))
        henchmen = sum(_SHARES[x.member.rank] for x in living if x.member.rank is Rank.HENCHMAN)
        cut = math.floor(gold * henchmen / max(1, henchmen + len(run.ranked(Rank.PARTNER))))
        state.gold += gold - cut
        state.score += job.points * self.won
        state.results.append(BattleResult(job=job.id, won=self.won, deaths=len(self.party) - len(living)))
        state.mission = None

        self._note_escapes()
        step = jobs.set_flags(run, job, verdict)
        news = roster.fill_places(run)
        if len(self.party) - len(living) >= _HEAVY_LOSSES * len(self.party):
            news += check_loyalty(run, [each.member for each in living], "after such losses")
            for who, result in zip(self.party, results, strict=True):
                result.deserter = who.member if result.alive and who.member not in state.members else None
        survives = bool(run.ranked(Rank.PARTNER))
        text = [*run.words(outcome.text), *jobs.give_rewards(run, outcome), *news] if survives else []
        debrief = Debrief(
            won=self.won,
            gold=gold - cut,
            items=[*outcome.items, *self.loot.found],
            members=results,
            henchmen_share=cut,
        )
        state.journal.append(JournalEntry(day=state.day, title=job.title, text=text, debrief=debrief))
        jobs.move_on(run, job, verdict, step)

    def _share_beaten(self) -> float:
        """Of the foes, so that running away at once earns nothing. A half counts as all."""
        team = self.battle.sides[self.side].team
        foes = [
            x for x in self.battle.figures if self.battle.sides[x.own_side].team != team and not x.summoned
        ]
        return min(1, 2 * sum(each.is_casualty for each in foes) / max(1, len(foes)))

    def _bring_home(self, who: _Participant, xp: int) -> MemberResult:
        run, member, figure, before = self.run, who.member, who.figure, who.member.character
        if not figure:
            return MemberResult(
                id=member.id, name=member.name, alive=True, fate="came too late", xp=0, kills=0
            )
        had = belongings.belongings_of(run, before)
        catalogue = self.battle.scenario.catalogue
        member.character = character_after(
            before, who.recruit, self.battle, catalogue, xp, self.winnings.field
        )
        self.loot.unpack(member, figure, who.homecoming, had)
        spellbooks.fit_to_slots(run, member)
        kills = len(self.facts.felled_by(figure))
        member.battles, member.kills, member.rested = member.battles + 1, member.kills + kills, 0
        went = "won" if self.won else "lost"
        done = self.facts.achievements(figure)
        run.note(member, " ".join([f"{self.job.title}: {went}.", *done]), notable=bool(done))
        fate = (
            self._survive(who, figure, before.conditions) if who.homecoming.lives else self._die(who, figure)
        )
        gained = max(0, (member.character.xp or 0) - (before.xp or 0))
        return MemberResult(
            id=member.id, name=member.name, alive=who.homecoming.lives, fate=fate, xp=gained, kills=kills
        )

    def _survive(self, who: _Participant, figure: Figure, conditions: list[str]) -> str:
        run, member, fates = self.run, who.member, []
        if who.homecoming is Homecoming.CARRIED:
            days = math.ceil(WEEK * run.economy.recovery_days)
            member.absence, member.back_on = Absence.RECOVERING, run.state.day + days
            run.note(member, f"Struck down{self.facts.struck_down_by(figure)}, and lived.")
            fates += ["struck down", f"laid up for {counted(days, 'day')}"]
            if figure.health.hp <= _SCARRED_AT:
                unused = [
                    each for each in camp_tables().scars if each not in member.scars
                ] or camp_tables().scars
                member.scars.append(run.rng(f"{member.id}|scar|{member.battles}").choice(unused))
                run.note(member, f"Scarred: {member.scars[-1]}.", notable=True)
                fates.append("scarred")
        if drained := figure.health.drained:
            run.note(member, f"Drained of {counted(drained, 'level')}.")
            fates.append(f"drained to level {member.character.level}")
        if caught := [each for each in member.character.conditions if each not in conditions]:
            run.note(member, f"Came back {listed(caught)}.")
        return listed([*fates, *caught]) or ("wounded" if member.character.wounds else "unhurt")

    def _die(self, who: _Participant, figure: Figure) -> str:
        run, member, is_statue = self.run, who.member, figure.status.fate is Fate.PETRIFIED
        if is_statue:
            cause = "turned to stone"
        elif figure.status.fate is not Fate.DOWN:
            cause = "taken by the foe"
        elif figure.lingers:
            cause = f"struck down{self.facts.struck_down_by(figure)}, and left behind"
        else:
            cause = self.facts.cause_of_death(figure)
        run.note(member, f"{capital(cause)}.")
        roster.remove(run, member)
        member.absence, has_body = None, who.homecoming is Homecoming.BODY
        dead = DeadMember(
            member=member,
            day=run.state.day,
            battle=self.job.title,
            cause=cause,
            body=has_body,
            statue=is_statue,
        )
        run.state.dead.append(dead)
        return cause

    def _note_escapes(self) -> None:
        """A foe gets away unless it is dead, or lies beaten on a field that the company holds."""
        run, battle = self.run, self.battle
        members = {each.recruit.name for each in self.party}
        others = (x.name for force in battle.scenario.forces for x in force.recruits if x.name not in members)
        named = {folded(name): name for name in others}
        escapes = {} if self.job.scenario else run.campaign.form.battles[self.job.id].escapes
        for name, flag in ((named[folded(x)], flag) for x, flag in escapes.items() if folded(x) in named):
            figure = battle.find_figure(name)
            if not figure or figure.status.fate is Fate.FLED:
                got_away = True
            elif figure.status.fate in (Fate.DOWN, Fate.PETRIFIED) and not figure.lingers:
                got_away = False
            else:
                got_away = not (figure.beaten and holds_the_field(battle, self.side))
            run.state.flags = sorted(with_escape(run.state.flags, flag, got_away))
