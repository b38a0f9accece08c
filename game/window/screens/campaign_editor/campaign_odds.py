"""The AI plays the campaign many times in the background, for its odds."""

from game.campaign import autoplay
from game.campaign.autoplay import AutoplayOptions, CampaignTally
from game.content.campaign.campaign import Campaign
from game.workers.background_task import BackgroundTask, TaskThread
from game.workers.pool import WorkerError, WorkerPool

CAMPAIGNS_IN_A_RUN = 100


class AiRun(BackgroundTask):
    def __init__(self, campaign: Campaign, difficulty: str, version: object, workers: int) -> None:
        """It starts at once. `version` says which state of the campaign it is playing."""
        super().__init__()
        self._campaign, self._options = campaign, AutoplayOptions(difficulty=difficulty)
        self.version, self.tally, self.fault = version, CampaignTally(), ""
        thread = TaskThread(autoplay.create_pool(workers, low_priority=True))
        thread.submit(self)
        thread.close()

    @property
    def is_running(self) -> bool:
        return not (self.cancelled or self.done.is_set())

    def run(self, pool: WorkerPool) -> None:
        results = autoplay.play_campaigns(
            self._campaign, self._options, CAMPAIGNS_IN_A_RUN, pool, self.is_wanted
        )
        try:
            for result in results:
                result.add(self.tally)
                self.tally = result  # replaced whole, since the frame loop reads it
        except WorkerError as error:
            self.fault = str(error)
