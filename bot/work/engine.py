"""The only module that knows DBOS, which hands each stored task to one worker, in order per lane.

A workflow carries nothing but a task's id; the task itself is a row in `bot.store.tasks`.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from dbos import DBOS, DBOSClient, DBOSConfig, EnqueueOptions, WorkflowSerializationFormat
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from bot.store.database import Database

# These are stored with every workflow. Change one, or the sequence of steps, and queued tasks
# are stranded at the next deployment.
APPLICATION, VERSION, QUEUE, WORKFLOW = "ci-sheriff", "jobs-v1", "tasks", "task"
FORMAT = WorkflowSerializationFormat.PORTABLE  # JSON; the default is pickle

SLOTS = 48  # tasks at a time in one process; nearly all of a task's time is spent waiting
THREADS = 8  # DBOS replaces the loop's default pool with one that has no limit unless given one
POLL_SECONDS = 0.1  # how soon a task stored by another process is noticed
FINISHED = ["SUCCESS", "ERROR", "CANCELLED", "MAX_RECOVERY_ATTEMPTS_EXCEEDED"]

Runner = Callable[[str], Awaitable[None]]
_working: "Engine | None" = None  # DBOS runs once per process


@DBOS.step(name="run")
async def _step(run: Runner, task_id: str) -> None:
    await run(task_id)


@DBOS.workflow(name=WORKFLOW, serialization_type=FORMAT)
async def _workflow(task_id: str) -> None:
    if _working is None or _working.is_stopping:
        raise asyncio.CancelledError  # handed back with the rest
    await _step(_working.track_current_task(), task_id)


class Engine:
    """Any process may enqueue. Between `start` and `stop`, this one also runs tasks."""

    _run: Runner
    _loop: asyncio.AbstractEventLoop

    def __init__(self, db: Database) -> None:
        """This blocks while it sets up the engine's tables."""
        logging.getLogger("dbos").setLevel(logging.WARNING)
        try:
            DBOS.migrate(db.url)
        except DBAPIError as error:  # as when the role may not create the engine's schema
            raise db.unusable(error) from None
        self._db = db
        self._taking = self.is_stopping = False
        self._running: set[asyncio.Task[Any]] = set()
        self._client = DBOSClient(
            system_database_url=db.url,
            system_database_pool_size=1,
            application_name=APPLICATION,
            retry_connection_errors=False,
        )

    def enqueue(self, connection: Connection, task_id: str, lane: str, delay: float) -> None:
        """Add a workflow in the caller's transaction."""
        options = EnqueueOptions(
            workflow_name=WORKFLOW,
            queue_name=QUEUE,
            workflow_id=task_id,
            queue_partition_key=lane,
            app_version=VERSION,
            serialization_type=FORMAT,
        )
        if delay > 0:
            options["delay_seconds"] = delay
        self._client.enqueue_in_transaction(connection, options, task_id)

    def wake(self) -> None:
        """Look at the queue now instead of at the next poll."""
        if self._taking:
            DBOS.wake_queue(QUEUE)

    async def start(self, worker_id: str, run: Runner) -> None:
        global _working
        if _working is not None:
            raise RuntimeError("one process can hold only one worker")
        await asyncio.to_thread(
            self._client.register_queue,
            QUEUE,
            partition_concurrency=1,
            worker_concurrency=SLOTS,
            polling_interval_sec=POLL_SECONDS,
            on_conflict="always_update",
        )
        DBOS(config=self._config(worker_id))
        self._loop = asyncio.get_running_loop()
        self._run, self.is_stopping, _working = run, False, self
        DBOS.launch()  # on the loop's own thread, so that tasks run on this loop
        self._taking = True
        self.wake()

    def _config(self, worker_id: str) -> DBOSConfig:
        return DBOSConfig(
            name=APPLICATION,
            system_database_url=self._db.url,
            application_version=VERSION,
            executor_id=worker_id,
            sys_db_pool_size=2 if self._db.is_sqlite else 4,
            max_executor_threads=THREADS,
            run_migrations=False,
            use_listen_notify=False,
            enable_otlp=False,
            log_level="WARNING",
        )

    def track_current_task(self) -> Runner:
        if asyncio.get_running_loop() is not self._loop:
            return self._run_on_own_loop
        task = asyncio.current_task()
        assert task is not None
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        task.add_done_callback(lambda _: self.wake())  # its lane is free again
        return self._run

    async def _run_on_own_loop(self, task_id: str) -> None:
        """While our loop is paused DBOS uses another, where a task would wait for ever."""

        async def run() -> None:
            await self.track_current_task()(task_id)

        await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(run(), self._loop))

    async def stop(self, grace: int) -> None:
        """Take no more tasks, and give the running ones `grace` seconds."""
        global _working
        if _working is not self:
            return
        self.is_stopping = True
        if self._running:  # DBOS waits in whole seconds, and most tasks need far less
            await asyncio.wait(self._running, timeout=min(grace, 0.2))
        loop = asyncio.get_running_loop()
        # DBOS made its own pool the loop's default executor, and is about to shut it down.
        with ThreadPoolExecutor(1) as thread:
            wait = grace if self._running else 0
            destroy = partial(DBOS.destroy, workflow_completion_timeout_sec=wait)
            self._taking = False
            await loop.run_in_executor(thread, destroy)
        _working = None
        loop.set_default_executor(ThreadPoolExecutor())
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    async def close(self) -> None:
        await asyncio.to_thread(self._client.destroy)

    async def busy_workers(self) -> set[str]:
        """Those that hold a task, dead or alive."""
        running = await self._client.list_workflows_async(
            status="PENDING", load_input=False, load_output=False
        )
        return {workflow.executor_id for workflow in running if workflow.executor_id}

    async def take_over(self, worker_ids: Collection[str]) -> int:
        """Put dead workers' tasks back in the queue."""
        recovered = await DBOS.recover_workflows_async(list(worker_ids))
        self.wake()
        return len(recovered)

    async def finished(self, limit: int) -> list[str]:
        workflows = await self._client.list_workflows_async(
            status=FINISHED, limit=limit, load_input=False, load_output=False
        )
        return [workflow.workflow_id for workflow in workflows]

    async def purge(self, task_ids: list[str]) -> None:
        await self._client.delete_workflows_async(task_ids)
