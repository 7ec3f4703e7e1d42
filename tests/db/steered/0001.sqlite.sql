BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE application_versions (
    version_id TEXT NOT NULL PRIMARY KEY,
    version_name TEXT NOT NULL UNIQUE,
    version_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL);
INSERT INTO "application_versions" VALUES('93b55f2f-2164-4201-9805-b2b1927b1848','jobs-v1',1798741625000,1798741625000,'ci-sheriff');
CREATE TABLE bisect_starts (
	repo_id BIGINT NOT NULL, 
	number BIGINT NOT NULL, 
	sha TEXT NOT NULL, 
	started_at DATETIME NOT NULL, 
	CONSTRAINT pk_bisect_starts PRIMARY KEY (repo_id, number, sha)
);
CREATE TABLE bisects (
	repo_id BIGINT NOT NULL, 
	number BIGINT NOT NULL, 
	state JSON NOT NULL, 
	CONSTRAINT pk_bisects PRIMARY KEY (repo_id, number)
);
CREATE TABLE board_cards (
	repo_id BIGINT NOT NULL, 
	number INTEGER NOT NULL, 
	test_names TEXT NOT NULL, 
	withheld_through BIGINT NOT NULL, 
	summary TEXT NOT NULL, 
	detail TEXT NOT NULL, 
	CONSTRAINT pk_board_cards PRIMARY KEY (repo_id, number)
);
INSERT INTO "board_cards" VALUES(4294967297,3,'test_total',0,'{"state": "failing", "cause": {"signature": "v1:7931ba8b8541ff55", "type": "TotalError", "message": "the total is wrong", "category": "other", "site": "shop/cart.py:21"}, "duplicate_of": [2], "apart": [1], "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "jobs": ["tests"], "signatures": ["v1:7931ba8b8541ff55"], "quotes": [".github/workflows/ci.yml"]}','{"tracks": [{"test": {"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}, "job": "tests", "passes": 0, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "absent", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967345/job/4294967346"}]}], "track_count": 1, "suspect": {"confidence": "confirmed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "title": "Break the cart"}, "obstacles": ["absent"]}');
INSERT INTO "board_cards" VALUES(4294967297,6,'test_tip
test_total',0,'{"state": "failing", "cause": {"signature": "v1:4808b72368340ea3", "type": "TipError", "message": "the tip is wrong", "category": "other", "site": "shop/cart.py:21"}, "tests": [{"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}, {"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "jobs": ["tests"], "signatures": ["v1:4808b72368340ea3"], "quotes": [".github/workflows/ci.yml"]}','{"tracks": [{"test": {"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}, "job": "tests", "passes": 0, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "absent", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967345/job/4294967346"}]}, {"test": {"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}, "job": "tests", "passes": 2, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "passed", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967345/job/4294967346"}, {"mark": "passed", "sha": "8a51a29ee9f6182a212faa2dc2d0e795436c5152", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967349/job/4294967350"}]}], "track_count": 2, "suspect": {"confidence": "confirmed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "title": "Break the cart"}, "obstacles": ["absent"]}');
INSERT INTO "board_cards" VALUES(4294967297,2,'test_total',0,'{"state": "failing", "cause": {"signature": "v1:7931ba8b8541ff55", "type": "TotalError", "message": "the total is wrong", "category": "other", "site": "shop/cart.py:21"}, "duplicate_of": [1], "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "jobs": ["tests"], "signatures": ["v1:7931ba8b8541ff55"], "quotes": [".github/workflows/ci.yml"]}','{"tracks": [{"test": {"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}, "job": "tests", "passes": 0, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "absent", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967345/job/4294967346"}]}], "track_count": 1, "suspect": {"confidence": "confirmed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "title": "Break the cart"}, "obstacles": ["absent"]}');
INSERT INTO "board_cards" VALUES(4294967297,7,'test_fee',0,'{"state": "verifying", "flaky": true, "cause": {"signature": "v1:ef30db7381a7f8ee", "type": "FeeError", "message": "the fee is wrong", "category": "other", "site": "shop/cart.py:21"}, "tests": [{"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}], "jobs": ["tests"], "signatures": ["v1:ef30db7381a7f8ee"], "quotes": [".github/workflows/ci.yml"]}','{"tracks": [{"test": {"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}, "job": "tests", "passes": 2, "needed": 10, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "passed", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967345/job/4294967346"}, {"mark": "passed", "sha": "8a51a29ee9f6182a212faa2dc2d0e795436c5152", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967349/job/4294967350"}]}], "track_count": 1}');
INSERT INTO "board_cards" VALUES(4294967297,1,'test_total',0,'{"state": "failing", "cause": {"signature": "v1:7931ba8b8541ff55", "type": "TotalError", "message": "the total is wrong", "category": "other", "site": "shop/cart.py:21"}, "apart": [3], "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "jobs": ["tests"], "signatures": ["v1:7931ba8b8541ff55"], "quotes": [".github/workflows/ci.yml"]}','{"tracks": [{"test": {"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}, "job": "tests", "passes": 0, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "absent", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967345/job/4294967346"}]}], "track_count": 1, "suspect": {"confidence": "confirmed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "title": "Break the cart"}, "obstacles": ["absent"]}');
INSERT INTO "board_cards" VALUES(4294967297,5,'test_tax',0,'{"state": "passing", "cause": {"signature": "v1:3f81afe20c03b5d6", "type": "TaxError", "message": "the tax is wrong", "category": "other", "site": "shop/cart.py:21"}, "tests": [{"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}], "jobs": ["tests"], "signatures": ["v1:3f81afe20c03b5d6"], "quotes": [".github/workflows/ci.yml"]}','{"tracks": [{"test": {"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}, "job": "tests", "passes": 2, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "passed", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967345/job/4294967346"}, {"mark": "passed", "sha": "8a51a29ee9f6182a212faa2dc2d0e795436c5152", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967349/job/4294967350"}]}], "track_count": 1, "suspect": {"confidence": "confirmed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "title": "Break the cart"}, "obstacles": ["held"]}');
INSERT INTO "board_cards" VALUES(4294967297,8,'test_lock',0,'{"state": "passing", "cause": {"signature": "v1:663e09fd9a5e3066", "type": "LockError", "message": "the lock is wrong", "category": "other", "site": "shop/cart.py:21"}, "tests": [{"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}], "jobs": ["tests"], "signatures": ["v1:663e09fd9a5e3066"], "quotes": [".github/workflows/ci.yml"]}','{"tracks": [{"test": {"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}, "job": "tests", "passes": 2, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "passed", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967345/job/4294967346"}, {"mark": "passed", "sha": "8a51a29ee9f6182a212faa2dc2d0e795436c5152", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967349/job/4294967350"}]}], "track_count": 1, "suspect": {"confidence": "confirmed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "title": "Break the cart"}}');
INSERT INTO "board_cards" VALUES(4294967297,4,'test_total',0,'{"state": "failing", "cause": {"signature": "v1:7931ba8b8541ff55", "type": "TotalError", "message": "the total is wrong", "category": "other", "site": "shop/cart.py:21"}, "duplicate_of": [1, 2, 3], "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "jobs": ["tests"], "signatures": ["v1:7931ba8b8541ff55"], "quotes": [".github/workflows/ci.yml"]}','{"tracks": [{"test": {"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}, "job": "tests", "passes": 0, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "absent", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967345/job/4294967346"}]}], "track_count": 1, "suspect": {"confidence": "confirmed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "title": "Break the cart"}, "obstacles": ["absent"]}');
INSERT INTO "board_cards" VALUES(4294967297,10,'test_total
test_tax
test_tip
test_fee
test_lock
test_rate',0,'{"state": "failing", "cause": {"signature": "v1:7931ba8b8541ff55", "type": "TotalError", "message": "the total is wrong", "category": "other", "site": "shop/cart.py:21"}, "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}, {"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}, {"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}, {"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}, {"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}, {"id": "tests/test_cart.py::test_rate", "file": "tests/test_cart.py", "name": "test_rate", "runner": "pytest"}], "jobs": ["tests"], "signatures": ["v1:7931ba8b8541ff55", "v1:3f81afe20c03b5d6", "v1:4808b72368340ea3", "v1:ef30db7381a7f8ee", "v1:663e09fd9a5e3066", "v1:71ffba90942e0b28"], "quotes": [".github/workflows/ci.yml"]}','{"tracks": [{"test": {"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}, "job": "tests", "passes": 0, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "absent", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967345/job/4294967346"}]}, {"test": {"id": "tests/test_cart.py::test_rate", "file": "tests/test_cart.py", "name": "test_rate", "runner": "pytest"}, "job": "tests", "passes": 0, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "absent", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967345/job/4294967346"}]}, {"test": {"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}, "job": "tests", "passes": 2, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "passed", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967345/job/4294967346"}, {"mark": "passed", "sha": "8a51a29ee9f6182a212faa2dc2d0e795436c5152", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967349/job/4294967350"}]}, {"test": {"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}, "job": "tests", "passes": 2, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "passed", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967345/job/4294967346"}, {"mark": "passed", "sha": "8a51a29ee9f6182a212faa2dc2d0e795436c5152", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967349/job/4294967350"}]}, {"test": {"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}, "job": "tests", "passes": 2, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "passed", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967345/job/4294967346"}, {"mark": "passed", "sha": "8a51a29ee9f6182a212faa2dc2d0e795436c5152", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967349/job/4294967350"}]}, {"test": {"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}, "job": "tests", "passes": 2, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "passed", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967345/job/4294967346"}, {"mark": "passed", "sha": "8a51a29ee9f6182a212faa2dc2d0e795436c5152", "url": "http://127.0.0.1:32843/acme/shop/actions/runs/4294967349/job/4294967350"}]}], "track_count": 6, "suspect": {"confidence": "confirmed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "title": "Break the cart"}, "obstacles": ["absent"]}');
CREATE TABLE buildkite_pipelines (
	repo_id BIGINT NOT NULL, 
	pipeline TEXT NOT NULL, 
	CONSTRAINT pk_buildkite_pipelines PRIMARY KEY (repo_id, pipeline)
);
CREATE TABLE chores (
	name TEXT NOT NULL, 
	done_at DATETIME NOT NULL, 
	CONSTRAINT pk_chores PRIMARY KEY (name)
);
INSERT INTO "chores" VALUES('redeliver','2026-01-01 00:01:38.651133');
INSERT INTO "chores" VALUES('prune','2026-01-01 00:00:01.340623');
CREATE TABLE ci_bisect_runs (
	build_id BIGINT NOT NULL, 
	key_id BIGINT NOT NULL, 
	repo_id BIGINT NOT NULL, 
	earlier_jobs JSON NOT NULL, 
	CONSTRAINT pk_ci_bisect_runs PRIMARY KEY (build_id, key_id)
);
CREATE TABLE ci_builds (
	id INTEGER NOT NULL, 
	repo_id BIGINT NOT NULL, 
	provider TEXT NOT NULL, 
	pipeline TEXT NOT NULL, 
	number BIGINT NOT NULL, 
	pipeline_name TEXT NOT NULL, 
	sha TEXT NOT NULL, 
	branch TEXT NOT NULL, 
	"trigger" TEXT NOT NULL, 
	url TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	finished BOOLEAN NOT NULL, 
	disclosable BOOLEAN NOT NULL, 
	revision TEXT NOT NULL, 
	CONSTRAINT pk_ci_builds PRIMARY KEY (id), 
	CONSTRAINT uq_ci_builds_repo_id_provider_pipeline_number UNIQUE (repo_id, provider, pipeline, number)
);
INSERT INTO "ci_builds" VALUES(1,4294967297,'actions','.github/workflows/ci.yml',4294967305,'CI','0326c858f18669a9f078215c5089621ac223f08a','main','push','http://127.0.0.1:32843/acme/shop/actions/runs/4294967305','2026-01-01 00:00:05.000000',1,1,'1 completed success 2026-01-01 00:00:06+00:00');
INSERT INTO "ci_builds" VALUES(2,4294967297,'actions','.github/workflows/ci.yml',4294967308,'CI','a1bdf1714766ab5cdff9a405b316fc316616d3d4','main','push','http://127.0.0.1:32843/acme/shop/actions/runs/4294967308','2026-01-01 00:00:08.000000',1,1,'1 completed failure 2026-01-01 00:00:09+00:00');
INSERT INTO "ci_builds" VALUES(3,4294967297,'actions','.github/workflows/ci.yml',4294967345,'CI','eb769d6b95bc0f299b49a9e31af29400ecfb261f','main','push','http://127.0.0.1:32843/acme/shop/actions/runs/4294967345','2026-01-01 00:00:28.000000',1,1,'1 completed success 2026-01-01 00:00:29+00:00');
INSERT INTO "ci_builds" VALUES(4,4294967297,'actions','.github/workflows/ci.yml',4294967349,'CI','8a51a29ee9f6182a212faa2dc2d0e795436c5152','main','push','http://127.0.0.1:32843/acme/shop/actions/runs/4294967349','2026-01-01 00:00:31.000000',1,1,'1 completed success 2026-01-01 00:00:32+00:00');
CREATE TABLE ci_causes (
	job_id BIGINT NOT NULL, 
	ordinal INTEGER NOT NULL, 
	repo_id BIGINT NOT NULL, 
	signature TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	infrastructure BOOLEAN NOT NULL, 
	wrapper BOOLEAN NOT NULL, 
	tests JSON NOT NULL, 
	cause JSON NOT NULL, 
	CONSTRAINT pk_ci_causes PRIMARY KEY (job_id, ordinal)
);
INSERT INTO "ci_causes" VALUES(2,0,4294967297,'v1:7931ba8b8541ff55',1,0,0,'[{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}]','{"type": "TotalError", "message": "the total is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_total", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "total", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_total\n    cart.total()\n  File \"shop/cart.py\", line 21, in total\n    raise TotalError(\"the total is wrong\")\nTotalError: the total is wrong"}');
INSERT INTO "ci_causes" VALUES(2,1,4294967297,'v1:3f81afe20c03b5d6',1,0,0,'[{"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}]','{"type": "TaxError", "message": "the tax is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_tax", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "tax", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_tax\n    cart.tax()\n  File \"shop/cart.py\", line 21, in tax\n    raise TaxError(\"the tax is wrong\")\nTaxError: the tax is wrong"}');
INSERT INTO "ci_causes" VALUES(2,2,4294967297,'v1:4808b72368340ea3',1,0,0,'[{"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}]','{"type": "TipError", "message": "the tip is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_tip", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "tip", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_tip\n    cart.tip()\n  File \"shop/cart.py\", line 21, in tip\n    raise TipError(\"the tip is wrong\")\nTipError: the tip is wrong"}');
INSERT INTO "ci_causes" VALUES(2,3,4294967297,'v1:ef30db7381a7f8ee',1,0,0,'[{"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}]','{"type": "FeeError", "message": "the fee is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_fee", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "fee", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_fee\n    cart.fee()\n  File \"shop/cart.py\", line 21, in fee\n    raise FeeError(\"the fee is wrong\")\nFeeError: the fee is wrong"}');
INSERT INTO "ci_causes" VALUES(2,4,4294967297,'v1:663e09fd9a5e3066',1,0,0,'[{"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}]','{"type": "LockError", "message": "the lock is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_lock", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "lock", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_lock\n    cart.lock()\n  File \"shop/cart.py\", line 21, in lock\n    raise LockError(\"the lock is wrong\")\nLockError: the lock is wrong"}');
INSERT INTO "ci_causes" VALUES(2,5,4294967297,'v1:71ffba90942e0b28',1,0,0,'[{"id": "tests/test_cart.py::test_rate", "file": "tests/test_cart.py", "name": "test_rate", "runner": "pytest"}]','{"type": "RateError", "message": "the rate is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_rate", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "rate", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_rate", "file": "tests/test_cart.py", "name": "test_rate", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_rate\n    cart.rate()\n  File \"shop/cart.py\", line 21, in rate\n    raise RateError(\"the rate is wrong\")\nRateError: the rate is wrong"}');
CREATE TABLE ci_facts (
	repo_id BIGINT NOT NULL, 
	"key" TEXT NOT NULL, 
	value JSON NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_ci_facts PRIMARY KEY (repo_id, "key")
);
INSERT INTO "ci_facts" VALUES(4294967297,'audience:2e38e77b22c314a449e91fafed92a438','[false]','2050-08-23 00:00:02.949686');
INSERT INTO "ci_facts" VALUES(4294967297,'caught-up:2e38e77b22c314a449e91fafed92a438','{"pipelines": [], "answered": ["actions", "buildkite"]}','2026-04-01 00:01:39.581773');
INSERT INTO "ci_facts" VALUES(4294967297,'polled:2e38e77b22c314a449e91fafed92a438','"2026-01-01T00:01:39.055774+00:00"','2026-04-01 00:01:39.692876');
INSERT INTO "ci_facts" VALUES(4294967297,'depth:3ab190cc1597fea331cfd483f5b21b79','true','2026-04-01 00:00:16.708654');
INSERT INTO "ci_facts" VALUES(4294967297,'home:053053caf6cfd9ee151bfbc3ceb4ca8f','"tests/test_cart.py"','2026-04-01 00:00:08.212629');
INSERT INTO "ci_facts" VALUES(4294967297,'defined:f14d7ea240c09c2e873e4513435949fd','["tests/test_cart.py", true, 0]','2026-04-01 00:00:07.831101');
INSERT INTO "ci_facts" VALUES(4294967297,'defined:54e3b47ad9dbf2b62a56740c970bd0e5','["tests/test_cart.py", true, 0]','2026-04-01 00:00:08.342034');
INSERT INTO "ci_facts" VALUES(4294967297,'analytics:8c1387a76d00b225e3343c83f3dc2a9b','"http://127.0.0.1:32843/acme/shop/actions/workflows/ci.yml?query=branch%3Amain"','2026-01-01 06:00:08.566355');
INSERT INTO "ci_facts" VALUES(4294967297,'analytics:049a64adbf8368b4a828c6982cee20a3','"http://127.0.0.1:32843/acme/shop/actions/workflows/ci.yml?query=branch%3Amain"','2026-01-01 06:00:08.652387');
INSERT INTO "ci_facts" VALUES(4294967297,'commit-change:ea4607a87e67069a1b60f7957bc9f70f','{"candidate": {"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "author": "author"}, "files": [{"path": "shop/cart.py", "status": "modified", "additions": 1, "deletions": 0, "patch": "@@ -0,0 +1 @@\n+# 2", "previous_path": null}], "reverts": false, "is_root": false, "whole": true}','2026-01-31 00:00:08.838500');
INSERT INTO "ci_facts" VALUES(4294967297,'test-sources:1051578bea4284c1f8b7bba2c20e2d3e','{"tests/test_cart.py": "def test_total(): ...\n"}','2026-01-31 00:00:09.016682');
INSERT INTO "ci_facts" VALUES(4294967297,'commit-change:83dac621a9f233f69725e882e67571bc','{"candidate": {"sha": "44b8e9381ca11c1d9c854e1ba639544f9a9f3495", "pull": null, "title": "Initial commit", "author": "author"}, "files": [{"path": ".github/ci-sheriff.yml", "status": "added", "additions": 1, "deletions": 0, "patch": "@@ -0,0 +1 @@\n+dry_run: false", "previous_path": null}, {"path": "shop/__init__.py", "status": "added", "additions": 0, "deletions": 0, "patch": null, "previous_path": null}, {"path": "shop/cart.py", "status": "added", "additions": 0, "deletions": 0, "patch": null, "previous_path": null}, {"path": "tests/test_cart.py", "status": "added", "additions": 1, "deletions": 0, "patch": "@@ -0,0 +1 @@\n+def test_total(): ...", "previous_path": null}], "reverts": false, "is_root": true, "whole": true}','2026-01-31 00:00:09.018222');
INSERT INTO "ci_facts" VALUES(4294967297,'analytics:4b4bc1fa9753161ac941d7e9d7f9bb0e','"http://127.0.0.1:32843/acme/shop/actions/workflows/ci.yml?query=branch%3Amain"','2026-01-01 06:00:09.157566');
INSERT INTO "ci_facts" VALUES(4294967297,'ranking:209540c7719c4f53904dadfaaebc2121','{"candidates": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "author": "author"}], "suspects": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "confidence": "weak", "reasons": [], "ruled_out": false, "author": null}], "complete": true}','2026-01-08 00:00:09.193408');
INSERT INTO "ci_facts" VALUES(4294967297,'commit-change:13561b678d18231621b30834c785bf31','{"candidate": {"sha": "0326c858f18669a9f078215c5089621ac223f08a", "pull": null, "title": "Change something", "author": "author"}, "files": [{"path": "src/counter.txt", "status": "added", "additions": 1, "deletions": 0, "patch": "@@ -0,0 +1 @@\n+4294967302", "previous_path": null}], "reverts": false, "is_root": false, "whole": true}','2026-01-31 00:00:09.217047');
INSERT INTO "ci_facts" VALUES(4294967297,'analytics:66bd51a27333d98487537fe1b3895110','"http://127.0.0.1:32843/acme/shop/actions/workflows/ci.yml?query=branch%3Amain"','2026-01-01 06:00:09.261153');
INSERT INTO "ci_facts" VALUES(4294967297,'path:9810d5c407fd297e6cfaac6aad8ed6fe','"shop/cart.py"','2026-01-08 00:00:09.338326');
INSERT INTO "ci_facts" VALUES(4294967297,'ranking:56e97bcb2a2eb63086667d30ec67048a','{"candidates": [{"sha": "44b8e9381ca11c1d9c854e1ba639544f9a9f3495", "pull": null, "title": "Initial commit", "author": "author"}, {"sha": "0326c858f18669a9f078215c5089621ac223f08a", "pull": null, "title": "Change something", "author": "author"}, {"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "author": "author"}], "suspects": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "confidence": "weak", "reasons": [], "ruled_out": false, "author": null}, {"sha": "0326c858f18669a9f078215c5089621ac223f08a", "pull": null, "title": "Change something", "confidence": "weak", "reasons": [], "ruled_out": false, "author": null}, {"sha": "44b8e9381ca11c1d9c854e1ba639544f9a9f3495", "pull": null, "title": "Initial commit", "confidence": "weak", "reasons": [{"wording": "it is the repository''s first commit", "names": []}], "ruled_out": true, "author": null}], "complete": true}','2026-01-08 00:00:09.394076');
INSERT INTO "ci_facts" VALUES(4294967297,'ranking:fbf00f2ca5e867d3485c7ec9f3602242','{"candidates": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "author": "author"}], "suspects": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "confidence": "weak", "reasons": [], "ruled_out": false, "author": null}], "complete": true}','2026-01-08 00:00:09.494470');
INSERT INTO "ci_facts" VALUES(4294967297,'ranking:107bf9a135383e285b3b6b13c2504006','{"candidates": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "author": "author"}], "suspects": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "confidence": "weak", "reasons": [], "ruled_out": false, "author": null}], "complete": true}','2026-01-08 00:00:09.508952');
INSERT INTO "ci_facts" VALUES(4294967297,'path:34a0aa5862e14fc5fef124c76eadd6fc','"tests/test_cart.py"','2026-01-08 00:00:09.715231');
INSERT INTO "ci_facts" VALUES(4294967297,'analytics:43f2d97763a47d84b17880c3732f22c0','"http://127.0.0.1:32843/acme/shop/actions/workflows/ci.yml?query=branch%3Amain"','2026-01-01 06:00:18.865103');
INSERT INTO "ci_facts" VALUES(4294967297,'ranking:161a850bafd62180e51fc5af2833dcb7','{"candidates": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "author": "author"}], "suspects": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "confidence": "weak", "reasons": [], "ruled_out": false, "author": null}], "complete": true}','2026-01-08 00:00:19.054272');
INSERT INTO "ci_facts" VALUES(4294967297,'link:4c8e91984bf2547c6f1c8b65d515d41f','{"build": {"provider": "actions", "pipeline": ".github/workflows/ci.yml", "number": 4294967308}, "jobs": ["4294967309"]}','2026-04-01 00:00:19.101496');
INSERT INTO "ci_facts" VALUES(4294967297,'depth:2bea9729099b6c1a9caf5b2c5edbe7cb','true','2026-04-01 00:00:22.986033');
INSERT INTO "ci_facts" VALUES(4294967297,'defined:9adf4f6ed8c6bf8c401cb7df505b0de8','["tests/test_cart.py", false, 0]','2026-04-01 00:00:31.668718');
INSERT INTO "ci_facts" VALUES(4294967297,'defined:2e5dd305fe299ade76ee23ebfab75b9a','["tests/test_cart.py", false, 0]','2026-04-01 00:00:31.875145');
INSERT INTO "ci_facts" VALUES(4294967297,'exists:7f46a304edc8e1e216b5a5671445ab66','true','2026-04-01 00:00:31.960663');
INSERT INTO "ci_facts" VALUES(4294967297,'change:7f46a304edc8e1e216b5a5671445ab66','[{"path": "tests/test_cart.py", "status": "added", "previous_path": null}, null]','2026-04-01 00:00:32.090725');
INSERT INTO "ci_facts" VALUES(4294967297,'analytics:bfcab96f498e5605c7b3de3f17094589','"http://127.0.0.1:32843/acme/shop/actions/workflows/ci.yml?query=branch%3Amain"','2026-01-01 06:00:36.209770');
INSERT INTO "ci_facts" VALUES(4294967297,'ranking:ce61ed6d4121f3b64fe6f016b634aa9e','{"candidates": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "author": "author"}], "suspects": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "confidence": "weak", "reasons": [], "ruled_out": false, "author": null}], "complete": true}','2026-01-08 00:00:37.614010');
CREATE TABLE ci_job_keys (
	id INTEGER NOT NULL, 
	repo_id BIGINT NOT NULL, 
	pipeline TEXT NOT NULL, 
	name TEXT NOT NULL, 
	CONSTRAINT pk_ci_job_keys PRIMARY KEY (id), 
	CONSTRAINT uq_ci_job_keys_repo_id_pipeline_name UNIQUE (repo_id, pipeline, name)
);
INSERT INTO "ci_job_keys" VALUES(1,4294967297,'.github/workflows/ci.yml','tests');
CREATE TABLE ci_jobs (
	id INTEGER NOT NULL, 
	repo_id BIGINT NOT NULL, 
	build_id BIGINT NOT NULL, 
	key_id BIGINT NOT NULL, 
	external_id TEXT NOT NULL, 
	state TEXT NOT NULL, 
	url TEXT NOT NULL, 
	attempt INTEGER NOT NULL, 
	shard INTEGER NOT NULL, 
	shards INTEGER NOT NULL, 
	finished_at DATETIME, 
	step_id TEXT, 
	log TEXT NOT NULL, 
	problem TEXT, 
	want SMALLINT, 
	claimed_until DATETIME, 
	failing_since DATETIME, 
	read_at DATETIME, 
	counts JSON, 
	has_tests BOOLEAN NOT NULL, 
	names_passes BOOLEAN NOT NULL, 
	cut_short BOOLEAN NOT NULL, 
	CONSTRAINT pk_ci_jobs PRIMARY KEY (id), 
	CONSTRAINT uq_ci_jobs_build_id_external_id UNIQUE (build_id, external_id)
);
INSERT INTO "ci_jobs" VALUES(1,4294967297,1,1,'4294967306','passed','http://127.0.0.1:32843/acme/shop/actions/runs/4294967305/job/4294967306',1,0,1,'2026-01-01 00:00:05.000000',NULL,'read',NULL,NULL,NULL,NULL,'2026-01-01 00:00:07.144620','{"passed": 6, "failed": 0, "skipped": 0, "xfailed": 0, "deselected": 0, "repeated": 0}',1,1,0);
INSERT INTO "ci_jobs" VALUES(2,4294967297,2,1,'4294967309','failed','http://127.0.0.1:32843/acme/shop/actions/runs/4294967308/job/4294967309',1,0,1,'2026-01-01 00:00:08.000000',NULL,'read',NULL,NULL,NULL,NULL,'2026-01-01 00:00:05.912720','{"passed": 0, "failed": 6, "skipped": 0, "xfailed": 0, "deselected": 0, "repeated": 0}',1,1,0);
INSERT INTO "ci_jobs" VALUES(3,4294967297,3,1,'4294967346','passed','http://127.0.0.1:32843/acme/shop/actions/runs/4294967345/job/4294967346',1,0,1,'2026-01-01 00:00:28.000000',NULL,'read',NULL,NULL,NULL,NULL,'2026-01-01 00:00:07.142727','{"passed": 4, "failed": 0, "skipped": 0, "xfailed": 0, "deselected": 0, "repeated": 0}',1,1,0);
INSERT INTO "ci_jobs" VALUES(4,4294967297,4,1,'4294967350','passed','http://127.0.0.1:32843/acme/shop/actions/runs/4294967349/job/4294967350',1,0,1,'2026-01-01 00:00:31.000000',NULL,'read',NULL,NULL,NULL,NULL,'2026-01-01 00:00:07.100219','{"passed": 4, "failed": 0, "skipped": 0, "xfailed": 0, "deselected": 0, "repeated": 0}',1,1,0);
CREATE TABLE ci_outcomes (
	test_id BIGINT NOT NULL, 
	job_id BIGINT NOT NULL, 
	repo_id BIGINT NOT NULL, 
	outcome SMALLINT NOT NULL, 
	CONSTRAINT pk_ci_outcomes PRIMARY KEY (test_id, job_id)
)
 WITHOUT ROWID

;
INSERT INTO "ci_outcomes" VALUES(1,1,4294967297,0);
INSERT INTO "ci_outcomes" VALUES(1,2,4294967297,5);
INSERT INTO "ci_outcomes" VALUES(2,1,4294967297,0);
INSERT INTO "ci_outcomes" VALUES(2,2,4294967297,5);
INSERT INTO "ci_outcomes" VALUES(2,3,4294967297,0);
INSERT INTO "ci_outcomes" VALUES(2,4,4294967297,0);
INSERT INTO "ci_outcomes" VALUES(3,1,4294967297,0);
INSERT INTO "ci_outcomes" VALUES(3,2,4294967297,5);
INSERT INTO "ci_outcomes" VALUES(3,3,4294967297,0);
INSERT INTO "ci_outcomes" VALUES(3,4,4294967297,0);
INSERT INTO "ci_outcomes" VALUES(4,1,4294967297,0);
INSERT INTO "ci_outcomes" VALUES(4,2,4294967297,5);
INSERT INTO "ci_outcomes" VALUES(4,3,4294967297,0);
INSERT INTO "ci_outcomes" VALUES(4,4,4294967297,0);
INSERT INTO "ci_outcomes" VALUES(5,1,4294967297,0);
INSERT INTO "ci_outcomes" VALUES(5,2,4294967297,5);
INSERT INTO "ci_outcomes" VALUES(5,3,4294967297,0);
INSERT INTO "ci_outcomes" VALUES(5,4,4294967297,0);
INSERT INTO "ci_outcomes" VALUES(6,1,4294967297,0);
INSERT INTO "ci_outcomes" VALUES(6,2,4294967297,5);
CREATE TABLE ci_reports (
	job_id BIGINT NOT NULL, 
	repo_id BIGINT NOT NULL, 
	report JSON NOT NULL, 
	CONSTRAINT pk_ci_reports PRIMARY KEY (job_id)
);
INSERT INTO "ci_reports" VALUES(2,4294967297,'{"report": {"tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}, {"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}, {"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}, {"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}, {"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}, {"id": "tests/test_cart.py::test_rate", "file": "tests/test_cart.py", "name": "test_rate", "runner": "pytest"}], "causes": [{"type": "TotalError", "message": "the total is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_total", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "total", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_total\n    cart.total()\n  File \"shop/cart.py\", line 21, in total\n    raise TotalError(\"the total is wrong\")\nTotalError: the total is wrong"}, {"type": "TaxError", "message": "the tax is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_tax", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "tax", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_tax\n    cart.tax()\n  File \"shop/cart.py\", line 21, in tax\n    raise TaxError(\"the tax is wrong\")\nTaxError: the tax is wrong"}, {"type": "TipError", "message": "the tip is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_tip", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "tip", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_tip\n    cart.tip()\n  File \"shop/cart.py\", line 21, in tip\n    raise TipError(\"the tip is wrong\")\nTipError: the tip is wrong"}, {"type": "FeeError", "message": "the fee is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_fee", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "fee", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_fee\n    cart.fee()\n  File \"shop/cart.py\", line 21, in fee\n    raise FeeError(\"the fee is wrong\")\nFeeError: the fee is wrong"}, {"type": "LockError", "message": "the lock is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_lock", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "lock", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_lock\n    cart.lock()\n  File \"shop/cart.py\", line 21, in lock\n    raise LockError(\"the lock is wrong\")\nLockError: the lock is wrong"}, {"type": "RateError", "message": "the rate is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_rate", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "rate", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_rate", "file": "tests/test_cart.py", "name": "test_rate", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_rate\n    cart.rate()\n  File \"shop/cart.py\", line 21, in rate\n    raise RateError(\"the rate is wrong\")\nRateError: the rate is wrong"}], "counts": {"failed": 6}, "names_passes": true}, "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}, {"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}, {"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}, {"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}, {"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}, {"id": "tests/test_cart.py::test_rate", "file": "tests/test_cart.py", "name": "test_rate", "runner": "pytest"}], "outcomes": ["failed", "failed", "failed", "failed", "failed", "failed"]}');
CREATE TABLE ci_tests (
	id INTEGER NOT NULL, 
	repo_id BIGINT NOT NULL, 
	digest BIGINT NOT NULL, 
	name_digest BIGINT NOT NULL, 
	text TEXT NOT NULL, 
	file TEXT, 
	name TEXT, 
	scope TEXT, 
	parameters TEXT, 
	runner TEXT, 
	CONSTRAINT pk_ci_tests PRIMARY KEY (id), 
	CONSTRAINT uq_ci_tests_repo_id_digest UNIQUE (repo_id, digest)
);
INSERT INTO "ci_tests" VALUES(1,4294967297,4021334061805668693,-7668344199446987019,'tests/test_cart.py::test_total','tests/test_cart.py','test_total',NULL,NULL,'pytest');
INSERT INTO "ci_tests" VALUES(2,4294967297,-3858714786809966972,-663935522351771324,'tests/test_cart.py::test_tax','tests/test_cart.py','test_tax',NULL,NULL,'pytest');
INSERT INTO "ci_tests" VALUES(3,4294967297,3147259705905893337,8957895641376006391,'tests/test_cart.py::test_tip','tests/test_cart.py','test_tip',NULL,NULL,'pytest');
INSERT INTO "ci_tests" VALUES(4,4294967297,7293440361495504069,-7158773684571888875,'tests/test_cart.py::test_fee','tests/test_cart.py','test_fee',NULL,NULL,'pytest');
INSERT INTO "ci_tests" VALUES(5,4294967297,5742338390091823277,-6633955902643730974,'tests/test_cart.py::test_lock','tests/test_cart.py','test_lock',NULL,NULL,'pytest');
INSERT INTO "ci_tests" VALUES(6,4294967297,519718555121088560,-6001581211919239576,'tests/test_cart.py::test_rate','tests/test_cart.py','test_rate',NULL,NULL,'pytest');
CREATE TABLE command_ledger (
	repo_id BIGINT NOT NULL, 
	number BIGINT NOT NULL, 
	comment_id BIGINT NOT NULL, 
	author TEXT, 
	access INTEGER, 
	owed JSON, 
	answered_at DATETIME, 
	replied BOOLEAN NOT NULL, 
	CONSTRAINT pk_command_ledger PRIMARY KEY (repo_id, number, comment_id)
);
INSERT INTO "command_ledger" VALUES(4294967297,7,4294967341,'maintainer',3,NULL,'2026-01-01 00:00:16.689992',0);
INSERT INTO "command_ledger" VALUES(4294967297,5,4294967339,'maintainer',3,NULL,'2026-01-01 00:00:22.526920',0);
INSERT INTO "command_ledger" VALUES(4294967297,4,4294967337,'maintainer',3,NULL,'2026-01-01 00:00:33.961300',0);
INSERT INTO "command_ledger" VALUES(4294967297,6,4294967340,'maintainer',3,NULL,'2026-01-01 00:00:14.446544',0);
INSERT INTO "command_ledger" VALUES(4294967297,3,4294967335,'maintainer',3,NULL,'2026-01-01 00:00:16.728824',0);
INSERT INTO "command_ledger" VALUES(4294967297,10,4294967332,NULL,NULL,NULL,NULL,0);
CREATE TABLE command_states (
	repo_id BIGINT NOT NULL, 
	number BIGINT NOT NULL, 
	state JSON NOT NULL, 
	CONSTRAINT pk_command_states PRIMARY KEY (repo_id, number)
);
INSERT INTO "command_states" VALUES(4294967297,7,'{"overrides": {"tracked_tests": [], "untracked_tests": [], "tracked_jobs": [], "untracked_jobs": [], "suspects": [], "not_suspects": [], "fixed_by": null, "flaky": {"value": true, "by": "maintainer"}, "hold": null, "lifted": [], "duplicate_of": null, "not_duplicates": [], "inherited": []}, "hold_given": null, "flaky_given": {"at": "2026-01-01T00:00:25Z", "last_event_id": 4294967325}, "to_wake": []}');
INSERT INTO "command_states" VALUES(4294967297,5,'{"overrides": {"tracked_tests": [], "untracked_tests": [], "tracked_jobs": [], "untracked_jobs": [], "suspects": [], "not_suspects": [], "fixed_by": null, "flaky": null, "hold": {"value": true, "by": "maintainer"}, "lifted": [], "duplicate_of": null, "not_duplicates": [], "inherited": []}, "hold_given": {"at": "2026-01-01T00:00:23Z", "last_event_id": 4294967321}, "flaky_given": null, "to_wake": []}');
INSERT INTO "command_states" VALUES(4294967297,4,'{"overrides": {"tracked_tests": [], "untracked_tests": [], "tracked_jobs": [], "untracked_jobs": [], "suspects": [], "not_suspects": [], "fixed_by": null, "flaky": null, "hold": null, "lifted": [], "duplicate_of": null, "not_duplicates": [], "inherited": []}, "hold_given": null, "flaky_given": null, "to_wake": []}');
INSERT INTO "command_states" VALUES(4294967297,6,'{"overrides": {"tracked_tests": [{"value": {"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "scope": null, "case": null, "runner": "pytest"}, "by": "maintainer"}], "untracked_tests": [], "tracked_jobs": [], "untracked_jobs": [], "suspects": [], "not_suspects": [], "fixed_by": null, "flaky": null, "hold": null, "lifted": [], "duplicate_of": null, "not_duplicates": [], "inherited": []}, "hold_given": null, "flaky_given": null, "to_wake": []}');
INSERT INTO "command_states" VALUES(4294967297,3,'{"overrides": {"tracked_tests": [], "untracked_tests": [], "tracked_jobs": [], "untracked_jobs": [], "suspects": [], "not_suspects": [], "fixed_by": null, "flaky": null, "hold": null, "lifted": [], "duplicate_of": null, "not_duplicates": [], "inherited": []}, "hold_given": null, "flaky_given": null, "to_wake": []}');
INSERT INTO "command_states" VALUES(4294967297,10,'{"overrides": {"tracked_tests": [], "untracked_tests": [], "tracked_jobs": [], "untracked_jobs": [], "suspects": [], "not_suspects": [], "fixed_by": null, "flaky": null, "hold": null, "lifted": [], "duplicate_of": null, "not_duplicates": [], "inherited": []}, "hold_given": null, "flaky_given": null, "to_wake": []}');
CREATE TABLE dbos_migrations (version INTEGER NOT NULL PRIMARY KEY);
INSERT INTO "dbos_migrations" VALUES(142);
CREATE TABLE decisions (
	id INTEGER NOT NULL, 
	repo_id BIGINT NOT NULL, 
	number INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	topic TEXT NOT NULL, 
	markdown TEXT NOT NULL, 
	CONSTRAINT pk_decisions PRIMARY KEY (id)
);
INSERT INTO "decisions" VALUES(1,4294967297,3,'2026-01-01 00:00:11.007245','cause','**`TotalError: the total is wrong`**
in `total`, [`shop/cart.py:21`](http://127.0.0.1:32843/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21)');
INSERT INTO "decisions" VALUES(2,4294967297,3,'2026-01-01 00:00:11.007245','suspects','**Suspects**, of 1 commit between the [last pass and first failure](http://127.0.0.1:32843/acme/shop/compare/0326c858f18669a9f078215c5089621ac223f08a...a1bdf1714766ab5cdff9a405b316fc316616d3d4):
1. [`a1bdf17`](http://127.0.0.1:32843/acme/shop/commit/a1bdf1714766ab5cdff9a405b316fc316616d3d4) `Break the cart`: **confirmed**. The test fails on this commit and passes on its parent.');
INSERT INTO "decisions" VALUES(3,4294967297,3,'2026-01-01 00:00:11.007245','status','**Closes after 2 passes on main:** none so far.
- The latest log lists its passing tests, and `tests/test_cart.py::test_total` in `tests` is not among them.');
INSERT INTO "decisions" VALUES(4,4294967297,3,'2026-01-01 00:00:11.007245','overrides','**Overrides:**
- `maintainer` said that issue 1 is not the same.');
INSERT INTO "decisions" VALUES(5,4294967297,6,'2026-01-01 00:00:13.210262','cause','**`TipError: the tip is wrong`**
in `tip`, [`shop/cart.py:21`](http://127.0.0.1:32843/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21)');
INSERT INTO "decisions" VALUES(6,4294967297,6,'2026-01-01 00:00:13.210262','suspects','**Suspects**, of 1 commit between the [last pass and first failure](http://127.0.0.1:32843/acme/shop/compare/0326c858f18669a9f078215c5089621ac223f08a...a1bdf1714766ab5cdff9a405b316fc316616d3d4):
1. [`a1bdf17`](http://127.0.0.1:32843/acme/shop/commit/a1bdf1714766ab5cdff9a405b316fc316616d3d4) `Break the cart`: **confirmed**. The test fails on this commit and passes on its parent.');
INSERT INTO "decisions" VALUES(7,4294967297,6,'2026-01-01 00:00:13.210262','status','**Closes after 2 passes of each on main:** none so far.
- The latest log lists its passing tests, and `tests/test_cart.py::test_total` in `tests` is not among them.');
INSERT INTO "decisions" VALUES(8,4294967297,6,'2026-01-01 00:00:13.210262','overrides','**Overrides:**
- `maintainer` added `tests/test_cart.py::test_total`.');
INSERT INTO "decisions" VALUES(9,4294967297,2,'2026-01-01 00:00:14.399436','cause','**`TotalError: the total is wrong`**
in `total`, [`shop/cart.py:21`](http://127.0.0.1:32843/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21)');
INSERT INTO "decisions" VALUES(10,4294967297,2,'2026-01-01 00:00:14.399436','duplicates','**Same signature:** #3.');
INSERT INTO "decisions" VALUES(11,4294967297,2,'2026-01-01 00:00:14.399436','suspects','**Suspects**, of 1 commit between the [last pass and first failure](http://127.0.0.1:32843/acme/shop/compare/0326c858f18669a9f078215c5089621ac223f08a...a1bdf1714766ab5cdff9a405b316fc316616d3d4):
1. [`a1bdf17`](http://127.0.0.1:32843/acme/shop/commit/a1bdf1714766ab5cdff9a405b316fc316616d3d4) `Break the cart`: **confirmed**. The test fails on this commit and passes on its parent.');
INSERT INTO "decisions" VALUES(12,4294967297,2,'2026-01-01 00:00:14.399436','status','**Closes after 2 passes on main:** none so far.
- The latest log lists its passing tests, and `tests/test_cart.py::test_total` in `tests` is not among them.');
INSERT INTO "decisions" VALUES(13,4294967297,7,'2026-01-01 00:00:16.513011','cause','**`FeeError: the fee is wrong`**
in `fee`, [`shop/cart.py:21`](http://127.0.0.1:32843/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21)');
INSERT INTO "decisions" VALUES(14,4294967297,7,'2026-01-01 00:00:16.513011','suspects','**No suspect** among 3 commits up to the [first failure](http://127.0.0.1:32843/acme/shop/commits/a1bdf1714766ab5cdff9a405b316fc316616d3d4). The evidence is too weak to single one out. The test is flaky, so this range reaches further back and is uncertain.');
INSERT INTO "decisions" VALUES(15,4294967297,7,'2026-01-01 00:00:16.513011','status','**Closes after 10 passes on main:** 2 so far ([eb769d6](http://127.0.0.1:32843/acme/shop/actions/runs/4294967345/job/4294967346), [8a51a29](http://127.0.0.1:32843/acme/shop/actions/runs/4294967349/job/4294967350)). It counts as flaky because it is marked as flaky, so it needs a long streak.');
INSERT INTO "decisions" VALUES(16,4294967297,7,'2026-01-01 00:00:16.513011','overrides','**Overrides:**
- `maintainer` marked this as flaky.');
INSERT INTO "decisions" VALUES(17,4294967297,7,'2026-01-01 00:00:16.513011','labels','Added `flaky`. Added `sheriff:verifying`.');
INSERT INTO "decisions" VALUES(18,4294967297,1,'2026-01-01 00:00:18.710649','cause','**`TotalError: the total is wrong`**
in `total`, [`shop/cart.py:21`](http://127.0.0.1:32843/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21)');
INSERT INTO "decisions" VALUES(19,4294967297,1,'2026-01-01 00:00:18.710649','duplicates','**Same signature:** #2, #3.');
INSERT INTO "decisions" VALUES(20,4294967297,1,'2026-01-01 00:00:18.710649','suspects','**Suspects**, of 1 commit between the [last pass and first failure](http://127.0.0.1:32843/acme/shop/compare/0326c858f18669a9f078215c5089621ac223f08a...a1bdf1714766ab5cdff9a405b316fc316616d3d4):
1. [`a1bdf17`](http://127.0.0.1:32843/acme/shop/commit/a1bdf1714766ab5cdff9a405b316fc316616d3d4) `Break the cart`: **confirmed**. The test fails on this commit and passes on its parent.');
INSERT INTO "decisions" VALUES(21,4294967297,1,'2026-01-01 00:00:18.710649','status','**Closes after 2 passes on main:** none so far.
- The latest log lists its passing tests, and `tests/test_cart.py::test_total` in `tests` is not among them.');
INSERT INTO "decisions" VALUES(22,4294967297,5,'2026-01-01 00:00:20.625160','cause','**`TaxError: the tax is wrong`**
in `tax`, [`shop/cart.py:21`](http://127.0.0.1:32843/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21)');
INSERT INTO "decisions" VALUES(23,4294967297,5,'2026-01-01 00:00:20.625160','suspects','**Suspects**, of 1 commit between the [last pass and first failure](http://127.0.0.1:32843/acme/shop/compare/0326c858f18669a9f078215c5089621ac223f08a...a1bdf1714766ab5cdff9a405b316fc316616d3d4):
1. [`a1bdf17`](http://127.0.0.1:32843/acme/shop/commit/a1bdf1714766ab5cdff9a405b316fc316616d3d4) `Break the cart`: **confirmed**. The test fails on this commit and passes on its parent.');
INSERT INTO "decisions" VALUES(24,4294967297,5,'2026-01-01 00:00:20.625160','status','**Stays open.** It is on hold. Comment `/sheriff unhold` to let it close. Passes on main: 2 of 2 ([eb769d6](http://127.0.0.1:32843/acme/shop/actions/runs/4294967345/job/4294967346), [8a51a29](http://127.0.0.1:32843/acme/shop/actions/runs/4294967349/job/4294967350)).');
INSERT INTO "decisions" VALUES(25,4294967297,5,'2026-01-01 00:00:20.625160','overrides','**Overrides:**
- `maintainer` put this on hold.');
INSERT INTO "decisions" VALUES(26,4294967297,3,'2026-01-01 00:00:30.485810','duplicates','**Same signature:** #2, #4.');
INSERT INTO "decisions" VALUES(27,4294967297,3,'2026-01-01 00:00:30.485810','labels','Added `possible-duplicate`.');
INSERT INTO "decisions" VALUES(28,4294967297,8,'2026-01-01 00:00:31.604765','cause','**`LockError: the lock is wrong`**
in `lock`, [`shop/cart.py:21`](http://127.0.0.1:32843/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21)');
INSERT INTO "decisions" VALUES(29,4294967297,8,'2026-01-01 00:00:31.604765','suspects','**Suspects**, of 1 commit between the [last pass and first failure](http://127.0.0.1:32843/acme/shop/compare/0326c858f18669a9f078215c5089621ac223f08a...a1bdf1714766ab5cdff9a405b316fc316616d3d4):
1. [`a1bdf17`](http://127.0.0.1:32843/acme/shop/commit/a1bdf1714766ab5cdff9a405b316fc316616d3d4) `Break the cart`: **confirmed**. The test fails on this commit and passes on its parent.');
INSERT INTO "decisions" VALUES(30,4294967297,8,'2026-01-01 00:00:31.604765','status','**Passing on main:** 2 passes ([eb769d6](http://127.0.0.1:32843/acme/shop/actions/runs/4294967345/job/4294967346), [8a51a29](http://127.0.0.1:32843/acme/shop/actions/runs/4294967349/job/4294967350)).');
INSERT INTO "decisions" VALUES(31,4294967297,8,'2026-01-01 00:00:31.604765','state','**Closing: this passes on main.**
- Passed on [eb769d6](http://127.0.0.1:32843/acme/shop/actions/runs/4294967345/job/4294967346), [8a51a29](http://127.0.0.1:32843/acme/shop/actions/runs/4294967349/job/4294967350), after last failing on [a1bdf17](http://127.0.0.1:32843/acme/shop/actions/runs/4294967308/job/4294967309): `tests/test_cart.py::test_lock` in `tests`

If this is wrong, reopen it: it then stays open until it has failed again.');
INSERT INTO "decisions" VALUES(32,4294967297,4,'2026-01-01 00:00:31.629487','cause','**`TotalError: the total is wrong`**
in `total`, [`shop/cart.py:21`](http://127.0.0.1:32843/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21)');
INSERT INTO "decisions" VALUES(33,4294967297,4,'2026-01-01 00:00:31.629487','duplicates','**Same signature:** #1, #2, #3.');
INSERT INTO "decisions" VALUES(34,4294967297,4,'2026-01-01 00:00:31.629487','suspects','**Suspects**, of 1 commit between the [last pass and first failure](http://127.0.0.1:32843/acme/shop/compare/0326c858f18669a9f078215c5089621ac223f08a...a1bdf1714766ab5cdff9a405b316fc316616d3d4):
1. [`a1bdf17`](http://127.0.0.1:32843/acme/shop/commit/a1bdf1714766ab5cdff9a405b316fc316616d3d4) `Break the cart`: **confirmed**. The test fails on this commit and passes on its parent.');
INSERT INTO "decisions" VALUES(35,4294967297,4,'2026-01-01 00:00:31.629487','status','**Closes after 2 passes on main:** none so far.
- The latest log lists its passing tests, and `tests/test_cart.py::test_total` in `tests` is not among them.');
INSERT INTO "decisions" VALUES(36,4294967297,4,'2026-01-01 00:00:31.629487','overrides','**Overrides:**
- `maintainer` closed this in favour of #1.');
INSERT INTO "decisions" VALUES(37,4294967297,4,'2026-01-01 00:00:31.629487','labels','Added `possible-duplicate`.');
INSERT INTO "decisions" VALUES(38,4294967297,4,'2026-01-01 00:00:31.629487','state','**Closed as a duplicate,** on command.');
INSERT INTO "decisions" VALUES(39,4294967297,1,'2026-01-01 00:00:33.246050','duplicates','**Same signature:** #2, #4.');
INSERT INTO "decisions" VALUES(40,4294967297,1,'2026-01-01 00:00:33.246050','overrides','**Overrides:**
- `maintainer` said that issue 3 is not the same.
- `maintainer` closed #4 as a duplicate, so its tests count here.');
INSERT INTO "decisions" VALUES(41,4294967297,3,'2026-01-01 00:00:35.806139','duplicates','**Same signature:** #2. **Related:** #10 (only some of the errors are the same). **Seen before:** #4 (closed as a duplicate, 2026-01-01).');
INSERT INTO "decisions" VALUES(42,4294967297,1,'2026-01-01 00:00:37.389731','duplicates','**Same signature:** #2. **Related:** #10 (only some of the errors are the same). **Seen before:** #4 (closed as a duplicate, 2026-01-01).');
INSERT INTO "decisions" VALUES(43,4294967297,10,'2026-01-01 00:00:39.311563','cause','**`TotalError: the total is wrong`**
in `total`, [`shop/cart.py:21`](http://127.0.0.1:32843/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21), fails `test_total`, read from [the log](http://127.0.0.1:32843/acme/shop/actions/runs/4294967308/job/4294967309)

**Also failing:**
- `TaxError: the tax is wrong` in `tax`, [`shop/cart.py:21`](http://127.0.0.1:32843/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21), fails `test_tax`
- `TipError: the tip is wrong` in `tip`, [`shop/cart.py:21`](http://127.0.0.1:32843/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21), fails `test_tip`
- `FeeError: the fee is wrong` in `fee`, [`shop/cart.py:21`](http://127.0.0.1:32843/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21), fails `test_fee`
- `LockError: the lock is wrong` in `lock`, [`shop/cart.py:21`](http://127.0.0.1:32843/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21), fails `test_lock`
- … and 1 more');
INSERT INTO "decisions" VALUES(44,4294967297,10,'2026-01-01 00:00:39.311563','duplicates','**Related:** #1 (only some of the errors are the same), #2 (only some of the errors are the same), #3 (only some of the errors are the same), #5 (only some of the errors are the same), #6 (only some of the errors are the same), #7 (only some of the errors are the same), #8 (only some of the errors are the same).');
INSERT INTO "decisions" VALUES(45,4294967297,10,'2026-01-01 00:00:39.311563','suspects','**Suspects**, of 1 commit between the [last pass and first failure](http://127.0.0.1:32843/acme/shop/compare/0326c858f18669a9f078215c5089621ac223f08a...a1bdf1714766ab5cdff9a405b316fc316616d3d4):
1. [`a1bdf17`](http://127.0.0.1:32843/acme/shop/commit/a1bdf1714766ab5cdff9a405b316fc316616d3d4) `Break the cart`: **confirmed**. The test fails on this commit and passes on its parent.');
INSERT INTO "decisions" VALUES(46,4294967297,10,'2026-01-01 00:00:39.311563','status','**Closes after 2 passes of each on main:** none so far.
- The latest log lists its passing tests, and `tests/test_cart.py::test_total` in `tests` is not among them.
- The latest log lists its passing tests, and `tests/test_cart.py::test_rate` in `tests` is not among them.');
INSERT INTO "decisions" VALUES(47,4294967297,5,'2026-01-01 00:00:40.527081','duplicates','**Related:** #10 (only some of the errors are the same).');
INSERT INTO "decisions" VALUES(48,4294967297,6,'2026-01-01 00:00:42.350410','duplicates','**Related:** #10 (only some of the errors are the same).');
INSERT INTO "decisions" VALUES(49,4294967297,7,'2026-01-01 00:00:43.505588','duplicates','**Related:** #10 (only some of the errors are the same).');
INSERT INTO "decisions" VALUES(50,4294967297,2,'2026-01-01 00:00:46.206973','duplicates','**Same signature:** #1, #3. **Related:** #10 (only some of the errors are the same). **Seen before:** #4 (closed as a duplicate, 2026-01-01).');
INSERT INTO "decisions" VALUES(51,4294967297,2,'2026-01-01 00:00:46.206973','labels','Added `possible-duplicate`.');
INSERT INTO "decisions" VALUES(52,4294967297,10,'2026-01-01 00:00:48.240739','duplicates','**Related:** #1 (only some of the errors are the same), #2 (only some of the errors are the same), #3 (only some of the errors are the same), #5 (only some of the errors are the same), #6 (only some of the errors are the same), #7 (only some of the errors are the same).');
CREATE TABLE deliveries (
	id TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	stored_at DATETIME NOT NULL, 
	CONSTRAINT pk_deliveries PRIMARY KEY (id, digest)
);
INSERT INTO "deliveries" VALUES('b757aedd-51ac-48aa-b72c-cb325706a2f8','2e2b24888b97b8207b16641ed5e49d9e','2026-12-31 18:27:26.032700');
INSERT INTO "deliveries" VALUES('b757aedd-51ac-48aa-b72c-cb325706a2f8','237cdf5143515eef5156766af9c2d3b6','2026-12-31 18:27:26.032849');
INSERT INTO "deliveries" VALUES('8902e164-3316-49ce-8119-ffad8c599792','e2568b5d34d49826ae093d469ce92478','2026-12-31 18:27:26.068459');
INSERT INTO "deliveries" VALUES('89ef3bb4-8010-4790-89db-7b099efee619','d324845570caa1f2bf0f4410dec6552e','2026-12-31 18:27:26.147446');
INSERT INTO "deliveries" VALUES('717a81c6-9b6a-4049-961b-cd6d3384a88c','e2568b5d34d49826ae093d469ce92478','2026-12-31 18:27:26.204743');
INSERT INTO "deliveries" VALUES('2efaa51a-38de-4182-a452-d5f9161482a6','89c5c56fb642a9acb2c885262774ab2f','2026-12-31 18:27:26.275271');
INSERT INTO "deliveries" VALUES('add10443-aad7-4e3b-923f-3dfb5188e329','b057d53e74696cb377f5d7fae1122d5f','2026-12-31 18:27:26.622163');
INSERT INTO "deliveries" VALUES('d8c3d5ce-a1fc-4b8d-bd58-57fd047b96c2','b057d53e74696cb377f5d7fae1122d5f','2026-12-31 18:27:26.815571');
INSERT INTO "deliveries" VALUES('d0ffc777-3fa1-45ef-90d5-5bb5e7ce584f','9af0518911f1e1badf130b78e4cc3fce','2026-12-31 18:27:26.888063');
INSERT INTO "deliveries" VALUES('bed78314-87d1-4847-a2e8-9e7e757a4ecc','9af0518911f1e1badf130b78e4cc3fce','2026-12-31 18:27:27.068662');
INSERT INTO "deliveries" VALUES('1b75cb4a-0768-417c-b75f-3943446f6e93','0aca8f6bd06053dc0dc007a2db639ea7','2026-12-31 18:27:27.254869');
INSERT INTO "deliveries" VALUES('1efe6781-b136-4bec-9702-ab011e023d00','0aca8f6bd06053dc0dc007a2db639ea7','2026-12-31 18:27:27.300679');
INSERT INTO "deliveries" VALUES('ee3c4c3c-8ef9-4af3-87a4-4c9e004866b0','f14d8f9bdcd7b21e060937c980a88f63','2026-12-31 18:27:27.375190');
INSERT INTO "deliveries" VALUES('17caf469-1a15-4cc6-9527-e6dbc204fe4e','f14d8f9bdcd7b21e060937c980a88f63','2026-12-31 18:27:27.582416');
INSERT INTO "deliveries" VALUES('7ac14700-654d-4361-8aa1-8e9115563e88','fdceba1f4867adaf7924eef05b750ef5','2026-12-31 18:27:27.782945');
INSERT INTO "deliveries" VALUES('dece140d-d56d-4fbf-83dc-9fa6be055670','fdceba1f4867adaf7924eef05b750ef5','2026-12-31 18:27:28.270307');
INSERT INTO "deliveries" VALUES('77474ca0-47d1-463b-94f0-acf5fcf0a732','6ddb3b36d361b7300401ef19e05c6f52','2026-12-31 18:27:28.701408');
INSERT INTO "deliveries" VALUES('116daae3-8788-423b-975a-94f2420b7bf4','6ddb3b36d361b7300401ef19e05c6f52','2026-12-31 18:27:29.020112');
INSERT INTO "deliveries" VALUES('2d4feb99-10ed-4a9a-bbb4-c191130698d6','2fda815d8361c478225c711b9d194a17','2026-12-31 18:27:29.280591');
INSERT INTO "deliveries" VALUES('d3f2a2d4-06fc-4315-9269-eb89fdba5f38','2fda815d8361c478225c711b9d194a17','2026-12-31 18:27:29.511387');
INSERT INTO "deliveries" VALUES('54972a09-6227-4cd0-abfa-7a3f00822081','38fa4397d3937c6a183e122769381a27','2026-12-31 18:27:29.864776');
INSERT INTO "deliveries" VALUES('2a5b9f6c-64ff-447e-ab20-e3c5498a2da2','38fa4397d3937c6a183e122769381a27','2026-12-31 18:27:30.349145');
INSERT INTO "deliveries" VALUES('34fb2ec3-badc-4e57-8506-a64ef4d69fd4','524a6800cd5ba41f0936a9564690dc15','2026-12-31 18:27:31.269344');
INSERT INTO "deliveries" VALUES('266b837f-5242-4429-924a-f88a9886b4d8','524a6800cd5ba41f0936a9564690dc15','2026-12-31 18:27:31.975408');
INSERT INTO "deliveries" VALUES('d4c7b3e1-6561-4424-8a08-1057b644c6a6','98a0006c36944da55a29818a4cbba5d1','2026-12-31 18:27:32.425675');
INSERT INTO "deliveries" VALUES('3ffbc01c-9b33-4266-bc21-cda53074afc5','98a0006c36944da55a29818a4cbba5d1','2026-12-31 18:27:32.878847');
INSERT INTO "deliveries" VALUES('7bfdbcff-7fc7-40e2-bd0a-f0907f9e3727','98a0006c36944da55a29818a4cbba5d1','2026-12-31 18:27:33.185111');
INSERT INTO "deliveries" VALUES('7c7e0449-4f8a-46ae-985c-cf38a4bd2c59','0aca8f6bd06053dc0dc007a2db639ea7','2026-12-31 18:27:33.528384');
INSERT INTO "deliveries" VALUES('475c8c74-eda5-44c9-acdb-3bd30d6d0b64','f14d8f9bdcd7b21e060937c980a88f63','2026-12-31 18:27:34.159868');
INSERT INTO "deliveries" VALUES('7a9b791c-e674-483b-a412-770c4f251d47','fdceba1f4867adaf7924eef05b750ef5','2026-12-31 18:27:34.819006');
INSERT INTO "deliveries" VALUES('3ebd7e79-6160-4eb9-9c3f-e0076aea462c','6ddb3b36d361b7300401ef19e05c6f52','2026-12-31 18:27:35.137706');
INSERT INTO "deliveries" VALUES('08384c8a-fb1f-4cde-b189-8b23f346f2db','2fda815d8361c478225c711b9d194a17','2026-12-31 18:27:35.446610');
INSERT INTO "deliveries" VALUES('d1d86223-9ed1-48ee-9186-25c05c82dc0e','524a6800cd5ba41f0936a9564690dc15','2026-12-31 18:27:35.729111');
INSERT INTO "deliveries" VALUES('e130aa1c-54d7-4e7a-84f3-3ca68d932310','e2568b5d34d49826ae093d469ce92478','2026-12-31 18:27:35.919884');
INSERT INTO "deliveries" VALUES('7ee70acf-8677-4e15-a271-a1c2e0ba0815','348dc38dba126d77784e8119c387dcdf','2026-12-31 18:27:36.047736');
INSERT INTO "deliveries" VALUES('3b0d87e7-2f05-4346-aa09-fe48cc536923','e2568b5d34d49826ae093d469ce92478','2026-12-31 18:27:36.258888');
INSERT INTO "deliveries" VALUES('5f5b3748-c4fa-46f9-a2ca-19d3f4bd3353','d823942bea8bb6577401867d412ca333','2026-12-31 18:27:37.102603');
CREATE TABLE duplicate_marks (
	repo_id BIGINT NOT NULL, 
	number BIGINT NOT NULL, 
	original BIGINT NOT NULL, 
	original_id BIGINT NOT NULL, 
	said_by TEXT NOT NULL, 
	said_at DATETIME NOT NULL, 
	last_event_id BIGINT NOT NULL, 
	targets JSON NOT NULL, 
	CONSTRAINT pk_duplicate_marks PRIMARY KEY (repo_id, number)
);
INSERT INTO "duplicate_marks" VALUES(4294967297,4,1,4294967311,'maintainer','2026-01-01 00:00:22.000000',4294967319,'{"tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "scope": null, "case": null, "runner": "pytest"}], "jobs": [], "seen_in": []}');
CREATE TABLE "durable_object_state" (
    "application_name" TEXT NOT NULL,
    "object_name" TEXT NOT NULL,
    "object_id" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "serialization" TEXT,
    "updated_at" INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    PRIMARY KEY ("application_name", "object_name", "object_id", "key")
);
CREATE TABLE "external_objects" (
    "object_key" TEXT NOT NULL,
    "store_id" TEXT NOT NULL,
    "workflow_uuid" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    PRIMARY KEY ("store_id", "object_key")
);
CREATE TABLE issue_keys (
	repo_id BIGINT NOT NULL, 
	number INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	closed_at DATETIME, 
	CONSTRAINT pk_issue_keys PRIMARY KEY (repo_id, number, "key")
);
INSERT INTO "issue_keys" VALUES(4294967297,7,'e:75908e57f5f0c7f6',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,7,'f:4aca7ab017238a88',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,7,'t:175e8f58c3189d75',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,6,'e:3c641f8ec2a71aea',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,6,'f:4aca7ab017238a88',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,6,'t:6fcecd5ee5957ce7',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,3,'e:e0d249357bb20626',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,3,'f:4aca7ab017238a88',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,3,'t:428b1a2c5f555d50',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,2,'e:e0d249357bb20626',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,2,'f:4aca7ab017238a88',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,2,'t:428b1a2c5f555d50',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,1,'e:e0d249357bb20626',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,1,'f:4aca7ab017238a88',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,1,'t:428b1a2c5f555d50',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,5,'e:1e1d88b4b7831c1e',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,5,'f:4aca7ab017238a88',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,5,'t:0b5bfc871ecccbb0',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,10,'e:1e1d88b4b7831c1e',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,10,'e:21378bbdb8db28d3',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,10,'e:3c641f8ec2a71aea',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,10,'e:75908e57f5f0c7f6',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,10,'e:b3c515b90718cca9',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,10,'e:e0d249357bb20626',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,10,'f:4aca7ab017238a88',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,10,'j:29e7ae25a3cc3c30',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,10,'t:0b5bfc871ecccbb0',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,10,'t:175e8f58c3189d75',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,10,'t:3c53eaaf10c1d71b',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,10,'t:428b1a2c5f555d50',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,10,'t:6fcecd5ee5957ce7',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,10,'t:a8c0fb8714de9331',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,8,'e:21378bbdb8db28d3','2026-01-01 00:01:02.000000');
INSERT INTO "issue_keys" VALUES(4294967297,8,'f:4aca7ab017238a88','2026-01-01 00:01:02.000000');
INSERT INTO "issue_keys" VALUES(4294967297,8,'t:3c53eaaf10c1d71b','2026-01-01 00:01:02.000000');
INSERT INTO "issue_keys" VALUES(4294967297,4,'e:e0d249357bb20626','2026-01-01 00:01:03.000000');
INSERT INTO "issue_keys" VALUES(4294967297,4,'f:4aca7ab017238a88','2026-01-01 00:01:03.000000');
INSERT INTO "issue_keys" VALUES(4294967297,4,'t:428b1a2c5f555d50','2026-01-01 00:01:03.000000');
INSERT INTO "issue_keys" VALUES(4294967297,9,'e:b3c515b90718cca9','2026-01-01 00:00:26.000000');
INSERT INTO "issue_keys" VALUES(4294967297,9,'f:4aca7ab017238a88','2026-01-01 00:00:26.000000');
INSERT INTO "issue_keys" VALUES(4294967297,9,'t:a8c0fb8714de9331','2026-01-01 00:00:26.000000');
CREATE TABLE issue_pairs (
	repo_id BIGINT NOT NULL, 
	low BIGINT NOT NULL, 
	high BIGINT NOT NULL, 
	apart BOOLEAN NOT NULL, 
	said_by TEXT NOT NULL, 
	comment_id BIGINT NOT NULL, 
	CONSTRAINT pk_issue_pairs PRIMARY KEY (repo_id, low, high)
);
INSERT INTO "issue_pairs" VALUES(4294967297,1,4,0,'maintainer',4294967337);
INSERT INTO "issue_pairs" VALUES(4294967297,1,3,1,'maintainer',4294967335);
CREATE TABLE issues (
	repo_id BIGINT NOT NULL, 
	number INTEGER NOT NULL, 
	title TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	active BOOLEAN NOT NULL, 
	closed_at DATETIME, 
	closed_as TEXT, 
	closed_by_bot BOOLEAN NOT NULL, 
	signature TEXT, 
	signature_version INTEGER NOT NULL, 
	fingerprint JSON NOT NULL, 
	memory JSON NOT NULL, 
	look_again_at DATETIME, 
	CONSTRAINT pk_issues PRIMARY KEY (repo_id, number)
);
INSERT INTO "issues" VALUES(4294967297,8,'test_lock fails','2026-01-01 00:00:17.000000',1,'2026-01-01 00:01:02.000000','completed',1,'v1:663e09fd9a5e3066',1,'{"version": 1, "errors": [{"signature": "v1:663e09fd9a5e3066", "type": "LockError", "text": "the lock is wrong", "file": "shop/cart.py", "function": "lock", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [0]}], "tests": [["tests/test_cart.py", "test_lock", null, null]], "jobs": [], "pages": [], "job_names": []}','{"reported": {"at": "2026-01-01T00:00:17Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "closed": {"at": "2026-01-01T00:00:31Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "closing_commit": "8a51a29ee9f6182a212faa2dc2d0e795436c5152", "notes": 1, "announced": {"version": 1, "errors": [{"signature": "v1:663e09fd9a5e3066", "type": "LockError", "text": "the lock is wrong", "file": "shop/cart.py", "function": "lock", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [0]}], "tests": [["tests/test_cart.py", "test_lock", null, null]], "jobs": [], "pages": [], "job_names": []}}',NULL);
INSERT INTO "issues" VALUES(4294967297,7,'test_fee fails','2026-01-01 00:00:16.000000',1,NULL,NULL,0,'v1:ef30db7381a7f8ee',1,'{"version": 1, "errors": [{"signature": "v1:ef30db7381a7f8ee", "type": "FeeError", "text": "the fee is wrong", "file": "shop/cart.py", "function": "fee", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [0]}], "tests": [["tests/test_cart.py", "test_fee", null, null]], "jobs": [], "pages": [], "job_names": []}','{"reported": {"at": "2026-01-01T00:00:16Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "announced": {"version": 1, "errors": [{"signature": "v1:ef30db7381a7f8ee", "type": "FeeError", "text": "the fee is wrong", "file": "shop/cart.py", "function": "fee", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [0]}], "tests": [["tests/test_cart.py", "test_fee", null, null]], "jobs": [], "pages": [], "job_names": []}, "announced_open": true}','2026-01-15 00:00:31.000000');
INSERT INTO "issues" VALUES(4294967297,6,'test_tip fails','2026-01-01 00:00:15.000000',1,NULL,NULL,0,'v1:4808b72368340ea3',1,'{"version": 1, "errors": [{"signature": "v1:4808b72368340ea3", "type": "TipError", "text": "the tip is wrong", "file": "shop/cart.py", "function": "tip", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [0]}], "tests": [["tests/test_cart.py", "test_tip", null, null]], "jobs": [], "pages": [], "job_names": []}','{"reported": {"at": "2026-01-01T00:00:15Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "announced": {"version": 1, "errors": [{"signature": "v1:4808b72368340ea3", "type": "TipError", "text": "the tip is wrong", "file": "shop/cart.py", "function": "tip", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [0]}], "tests": [["tests/test_cart.py", "test_tip", null, null]], "jobs": [], "pages": [], "job_names": []}, "announced_open": true}','2026-01-15 00:00:08.000000');
INSERT INTO "issues" VALUES(4294967297,3,'test_total fails','2026-01-01 00:00:12.000000',1,NULL,NULL,0,'v1:7931ba8b8541ff55',1,'{"version": 1, "errors": [{"signature": "v1:7931ba8b8541ff55", "type": "TotalError", "text": "the total is wrong", "file": "shop/cart.py", "function": "total", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [0]}], "tests": [["tests/test_cart.py", "test_total", null, null]], "jobs": [], "pages": [], "job_names": []}','{"reported": {"at": "2026-01-01T00:00:12Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "announced": {"version": 1, "errors": [{"signature": "v1:7931ba8b8541ff55", "type": "TotalError", "text": "the total is wrong", "file": "shop/cart.py", "function": "total", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [0]}], "tests": [["tests/test_cart.py", "test_total", null, null]], "jobs": [], "pages": [], "job_names": []}, "announced_open": true}','2026-01-15 00:00:08.000000');
INSERT INTO "issues" VALUES(4294967297,2,'test_total fails','2026-01-01 00:00:11.000000',1,NULL,NULL,0,'v1:7931ba8b8541ff55',1,'{"version": 1, "errors": [{"signature": "v1:7931ba8b8541ff55", "type": "TotalError", "text": "the total is wrong", "file": "shop/cart.py", "function": "total", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [0]}], "tests": [["tests/test_cart.py", "test_total", null, null]], "jobs": [], "pages": [], "job_names": []}','{"reported": {"at": "2026-01-01T00:00:11Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "announced": {"version": 1, "errors": [{"signature": "v1:7931ba8b8541ff55", "type": "TotalError", "text": "the total is wrong", "file": "shop/cart.py", "function": "total", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [0]}], "tests": [["tests/test_cart.py", "test_total", null, null]], "jobs": [], "pages": [], "job_names": []}, "announced_open": true}','2026-01-15 00:00:08.000000');
INSERT INTO "issues" VALUES(4294967297,1,'test_total fails','2026-01-01 00:00:10.000000',1,NULL,NULL,0,'v1:7931ba8b8541ff55',1,'{"version": 1, "errors": [{"signature": "v1:7931ba8b8541ff55", "type": "TotalError", "text": "the total is wrong", "file": "shop/cart.py", "function": "total", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [0]}], "tests": [["tests/test_cart.py", "test_total", null, null]], "jobs": [], "pages": [], "job_names": []}','{"reported": {"at": "2026-01-01T00:00:10Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "announced": {"version": 1, "errors": [{"signature": "v1:7931ba8b8541ff55", "type": "TotalError", "text": "the total is wrong", "file": "shop/cart.py", "function": "total", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [0]}], "tests": [["tests/test_cart.py", "test_total", null, null]], "jobs": [], "pages": [], "job_names": []}, "announced_open": true}','2026-01-15 00:00:08.000000');
INSERT INTO "issues" VALUES(4294967297,5,'test_tax fails','2026-01-01 00:00:14.000000',1,NULL,NULL,0,'v1:3f81afe20c03b5d6',1,'{"version": 1, "errors": [{"signature": "v1:3f81afe20c03b5d6", "type": "TaxError", "text": "the tax is wrong", "file": "shop/cart.py", "function": "tax", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [0]}], "tests": [["tests/test_cart.py", "test_tax", null, null]], "jobs": [], "pages": [], "job_names": []}','{"reported": {"at": "2026-01-01T00:00:14Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "announced": {"version": 1, "errors": [{"signature": "v1:3f81afe20c03b5d6", "type": "TaxError", "text": "the tax is wrong", "file": "shop/cart.py", "function": "tax", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [0]}], "tests": [["tests/test_cart.py", "test_tax", null, null]], "jobs": [], "pages": [], "job_names": []}, "announced_open": true}','2026-01-15 00:00:31.000000');
INSERT INTO "issues" VALUES(4294967297,4,'test_total fails','2026-01-01 00:00:13.000000',1,'2026-01-01 00:01:03.000000','duplicate',1,'v1:7931ba8b8541ff55',1,'{"version": 1, "errors": [{"signature": "v1:7931ba8b8541ff55", "type": "TotalError", "text": "the total is wrong", "file": "shop/cart.py", "function": "total", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [0]}], "tests": [["tests/test_cart.py", "test_total", null, null]], "jobs": [], "pages": [], "job_names": []}','{"reported": {"at": "2026-01-01T00:00:13Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "closed": {"at": "2026-01-01T00:00:31Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "notes": 1, "announced": {"version": 1, "errors": [{"signature": "v1:7931ba8b8541ff55", "type": "TotalError", "text": "the total is wrong", "file": "shop/cart.py", "function": "total", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [0]}], "tests": [["tests/test_cart.py", "test_total", null, null]], "jobs": [], "pages": [], "job_names": []}}',NULL);
INSERT INTO "issues" VALUES(4294967297,10,'Red','2026-01-01 00:00:19.000000',1,NULL,NULL,0,'v1:7931ba8b8541ff55',1,'{"version": 1, "errors": [{"signature": "v1:7931ba8b8541ff55", "type": "TotalError", "text": "the total is wrong", "file": "shop/cart.py", "function": "total", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [0]}, {"signature": "v1:3f81afe20c03b5d6", "type": "TaxError", "text": "the tax is wrong", "file": "shop/cart.py", "function": "tax", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [1]}, {"signature": "v1:4808b72368340ea3", "type": "TipError", "text": "the tip is wrong", "file": "shop/cart.py", "function": "tip", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [2]}, {"signature": "v1:ef30db7381a7f8ee", "type": "FeeError", "text": "the fee is wrong", "file": "shop/cart.py", "function": "fee", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [3]}, {"signature": "v1:663e09fd9a5e3066", "type": "LockError", "text": "the lock is wrong", "file": "shop/cart.py", "function": "lock", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [4]}, {"signature": "v1:71ffba90942e0b28", "type": "RateError", "text": "the rate is wrong", "file": "shop/cart.py", "function": "rate", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [5]}], "tests": [["tests/test_cart.py", "test_total", null, null], ["tests/test_cart.py", "test_tax", null, null], ["tests/test_cart.py", "test_tip", null, null], ["tests/test_cart.py", "test_fee", null, null], ["tests/test_cart.py", "test_lock", null, null], ["tests/test_cart.py", "test_rate", null, null]], "jobs": ["j:29e7ae25a3cc3c30"], "pages": [], "job_names": []}','{"reported": {"at": "2026-01-01T00:00:19Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "announced": {"version": 1, "errors": [{"signature": "v1:7931ba8b8541ff55", "type": "TotalError", "text": "the total is wrong", "file": "shop/cart.py", "function": "total", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [0]}, {"signature": "v1:3f81afe20c03b5d6", "type": "TaxError", "text": "the tax is wrong", "file": "shop/cart.py", "function": "tax", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [1]}, {"signature": "v1:4808b72368340ea3", "type": "TipError", "text": "the tip is wrong", "file": "shop/cart.py", "function": "tip", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [2]}, {"signature": "v1:ef30db7381a7f8ee", "type": "FeeError", "text": "the fee is wrong", "file": "shop/cart.py", "function": "fee", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [3]}, {"signature": "v1:663e09fd9a5e3066", "type": "LockError", "text": "the lock is wrong", "file": "shop/cart.py", "function": "lock", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [4]}, {"signature": "v1:71ffba90942e0b28", "type": "RateError", "text": "the rate is wrong", "file": "shop/cart.py", "function": "rate", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [5]}], "tests": [["tests/test_cart.py", "test_total", null, null], ["tests/test_cart.py", "test_tax", null, null], ["tests/test_cart.py", "test_tip", null, null], ["tests/test_cart.py", "test_fee", null, null], ["tests/test_cart.py", "test_lock", null, null], ["tests/test_cart.py", "test_rate", null, null]], "jobs": ["j:29e7ae25a3cc3c30"], "pages": [], "job_names": []}, "announced_open": true}','2026-01-15 00:00:08.000000');
INSERT INTO "issues" VALUES(4294967297,9,'test_rate fails','2026-01-01 00:00:18.000000',1,'2026-01-01 00:00:26.000000','not_planned',0,'v1:71ffba90942e0b28',1,'{"version": 1, "errors": [{"signature": "v1:71ffba90942e0b28", "type": "RateError", "text": "the rate is wrong", "file": "shop/cart.py", "function": "rate", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [0]}], "tests": [["tests/test_cart.py", "test_rate", null, null]], "jobs": [], "pages": [], "job_names": []}','{"reported": {"at": "2026-01-01T00:00:18Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "closed": {"at": "2026-01-01T00:00:26Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "announced": {"version": 1, "errors": [{"signature": "v1:71ffba90942e0b28", "type": "RateError", "text": "the rate is wrong", "file": "shop/cart.py", "function": "rate", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [0]}], "tests": [["tests/test_cart.py", "test_rate", null, null]], "jobs": [], "pages": [], "job_names": []}}',NULL);
CREATE TABLE main_commits (
	repo_id BIGINT NOT NULL, 
	sha TEXT NOT NULL, 
	position BIGINT NOT NULL, 
	parent TEXT, 
	is_merge BOOLEAN NOT NULL, 
	title TEXT NOT NULL, 
	committed_at DATETIME NOT NULL, 
	seen_at DATETIME NOT NULL, 
	absent_at DATETIME, 
	CONSTRAINT pk_main_commits PRIMARY KEY (repo_id, sha), 
	CONSTRAINT uq_main_commits_repo_id_position UNIQUE (repo_id, position)
);
INSERT INTO "main_commits" VALUES(4294967297,'44b8e9381ca11c1d9c854e1ba639544f9a9f3495',1000001,NULL,0,'Initial commit','2026-01-01 00:00:02.000000','2026-01-01 00:00:04.670661',NULL);
INSERT INTO "main_commits" VALUES(4294967297,'0326c858f18669a9f078215c5089621ac223f08a',1000002,'44b8e9381ca11c1d9c854e1ba639544f9a9f3495',0,'Change something','2026-01-01 00:00:04.000000','2026-01-01 00:00:04.670661',NULL);
INSERT INTO "main_commits" VALUES(4294967297,'a1bdf1714766ab5cdff9a405b316fc316616d3d4',1000003,'0326c858f18669a9f078215c5089621ac223f08a',0,'Break the cart','2026-01-01 00:00:07.000000','2026-01-01 00:00:04.670661',NULL);
INSERT INTO "main_commits" VALUES(4294967297,'eb769d6b95bc0f299b49a9e31af29400ecfb261f',1000004,'a1bdf1714766ab5cdff9a405b316fc316616d3d4',0,'Change something','2026-01-01 00:00:27.000000','2026-01-01 00:00:04.670661',NULL);
INSERT INTO "main_commits" VALUES(4294967297,'8a51a29ee9f6182a212faa2dc2d0e795436c5152',1000005,'eb769d6b95bc0f299b49a9e31af29400ecfb261f',0,'Change something','2026-01-01 00:00:30.000000','2026-01-01 00:00:04.670661',NULL);
CREATE TABLE mains (
	repo_id BIGINT NOT NULL, 
	synced_at DATETIME, 
	CONSTRAINT pk_mains PRIMARY KEY (repo_id)
);
INSERT INTO "mains" VALUES(4294967297,'2026-01-01 00:01:39.375160');
CREATE TABLE notifications (
    message_uuid TEXT NOT NULL DEFAULT (hex(randomblob(16))) PRIMARY KEY,
    destination_uuid TEXT NOT NULL,
    topic TEXT,
    message TEXT NOT NULL,
    created_at_epoch_ms INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000), "serialization" TEXT DEFAULT NULL, "consumed" BOOLEAN NOT NULL DEFAULT FALSE, consumed_by_function_id INTEGER,
    FOREIGN KEY (destination_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE "operation_outputs" (
    workflow_uuid TEXT NOT NULL,
    function_id INTEGER NOT NULL,
    function_name TEXT NOT NULL DEFAULT '',
    output TEXT,
    error TEXT,
    child_workflow_id TEXT,
    started_at_epoch_ms INTEGER,
    completed_at_epoch_ms INTEGER,
    serialization TEXT,
    application_name TEXT DEFAULT NULL,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    PRIMARY KEY (workflow_uuid, function_id)
);
CREATE TABLE queues (
    queue_id TEXT PRIMARY KEY DEFAULT (hex(randomblob(16))),
    name TEXT NOT NULL UNIQUE,
    concurrency INTEGER,
    worker_concurrency INTEGER,
    rate_limit_max INTEGER,
    rate_limit_period_sec REAL,
    priority_enabled BOOLEAN NOT NULL DEFAULT FALSE,
    partition_queue BOOLEAN NOT NULL DEFAULT FALSE,
    polling_interval_sec REAL NOT NULL DEFAULT 1.0,
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    updated_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL, "partition_concurrency" INTEGER DEFAULT NULL, "partition_worker_concurrency" INTEGER DEFAULT NULL, "partition_rate_limit_max" INTEGER DEFAULT NULL, "partition_rate_limit_period_sec" REAL DEFAULT NULL);
INSERT INTO "queues" VALUES('8DB1B13DC63D92620CC006613E8F23B0','tasks',NULL,48,NULL,NULL,1,1,0.1,1798741624000,1798741645834,'ci-sheriff',1,NULL,NULL,NULL);
CREATE TABLE repositories (
	id BIGINT NOT NULL, 
	installation_id BIGINT NOT NULL, 
	full_name TEXT NOT NULL, 
	name_key TEXT NOT NULL, 
	default_branch TEXT NOT NULL, 
	private BOOLEAN NOT NULL, 
	archived BOOLEAN NOT NULL, 
	html_url TEXT NOT NULL, 
	installed_at DATETIME NOT NULL, 
	suspended BOOLEAN NOT NULL, 
	watch TEXT, 
	swept_at DATETIME, 
	CONSTRAINT pk_repositories PRIMARY KEY (id)
);
INSERT INTO "repositories" VALUES(4294967297,4294967301,'acme/shop','acme/shop','main',0,0,'http://127.0.0.1:32843/acme/shop','2026-01-01 00:00:02.252129',0,'{"label": "ci-failure", "title_patterns": [], "dry_run": false}','2026-01-01 00:01:38.863683');
CREATE TABLE rules_files (
	repo_id BIGINT NOT NULL, 
	version BIGINT NOT NULL, 
	content BLOB, 
	unreadable TEXT, 
	last_good BLOB, 
	checked_at DATETIME, 
	announced BOOLEAN NOT NULL, 
	CONSTRAINT pk_rules_files PRIMARY KEY (repo_id)
);
INSERT INTO "rules_files" VALUES(4294967297,1,X'6472795F72756E3A2066616C73650A',NULL,X'6472795F72756E3A2066616C73650A','2026-01-01 00:00:02.309380',1);
CREATE TABLE storm_slots (
	repo_id BIGINT NOT NULL, 
	kind TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT pk_storm_slots PRIMARY KEY (repo_id, kind, "key")
);
INSERT INTO "storm_slots" VALUES(4294967297,'comment','3 <!-- ci-sheriff:triage -->','2026-01-01 00:00:09.791816');
INSERT INTO "storm_slots" VALUES(4294967297,'comment','7 <!-- ci-sheriff:triage -->','2026-01-01 00:00:09.838088');
INSERT INTO "storm_slots" VALUES(4294967297,'comment','6 <!-- ci-sheriff:triage -->','2026-01-01 00:00:09.847058');
INSERT INTO "storm_slots" VALUES(4294967297,'comment','2 <!-- ci-sheriff:triage -->','2026-01-01 00:00:10.990339');
INSERT INTO "storm_slots" VALUES(4294967297,'comment','1 <!-- ci-sheriff:triage -->','2026-01-01 00:00:17.480169');
INSERT INTO "storm_slots" VALUES(4294967297,'comment','5 <!-- ci-sheriff:triage -->','2026-01-01 00:00:19.458942');
INSERT INTO "storm_slots" VALUES(4294967297,'close','8 0','2026-01-01 00:00:22.834624');
INSERT INTO "storm_slots" VALUES(4294967297,'comment','8 <!-- ci-sheriff:triage -->','2026-01-01 00:00:22.945893');
INSERT INTO "storm_slots" VALUES(4294967297,'close','4 0','2026-01-01 00:00:22.978088');
INSERT INTO "storm_slots" VALUES(4294967297,'comment','4 <!-- ci-sheriff:triage -->','2026-01-01 00:00:24.077446');
INSERT INTO "storm_slots" VALUES(4294967297,'comment','8 <!-- ci-sheriff:close 0 -->','2026-01-01 00:00:24.177677');
INSERT INTO "storm_slots" VALUES(4294967297,'comment','10 <!-- ci-sheriff:triage -->','2026-01-01 00:00:37.964177');
CREATE TABLE streams (
    workflow_uuid TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    "offset" INTEGER NOT NULL, function_id INTEGER NOT NULL DEFAULT 0, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, key, "offset"),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE tasks (
	digest TEXT NOT NULL, 
	state TEXT NOT NULL, 
	id TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	args JSON NOT NULL, 
	repo_id BIGINT, 
	delivery TEXT, 
	queued_at DATETIME NOT NULL, 
	due_at DATETIME NOT NULL, 
	failures INTEGER NOT NULL, 
	error TEXT, 
	CONSTRAINT pk_tasks PRIMARY KEY (digest, state)
);
CREATE TABLE watches (
	repo_id BIGINT NOT NULL, 
	number BIGINT NOT NULL, 
	interest JSON NOT NULL, 
	due INTEGER NOT NULL, 
	closed_until DATETIME, 
	retry_at DATETIME, 
	retries INTEGER NOT NULL, 
	CONSTRAINT pk_watches PRIMARY KEY (repo_id, number)
);
INSERT INTO "watches" VALUES(4294967297,8,'{"subject": 8223225215534771733, "tests": [{"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}], "jobs": [1], "logs": [1], "failed_at": 1000003, "stale_at": "2026-01-15T00:00:31+00:00"}',0,'2026-01-15 00:01:02.000000',NULL,0);
INSERT INTO "watches" VALUES(4294967297,6,'{"subject": 2323794692710247175, "tests": [{"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}, {"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "jobs": [1], "logs": [1], "failed_at": 1000003, "stale_at": "2026-01-15T00:00:31+00:00"}',0,NULL,NULL,0);
INSERT INTO "watches" VALUES(4294967297,7,'{"subject": -1194166550116066239, "tests": [{"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}], "jobs": [1], "logs": [1], "failed_at": 1000003, "stale_at": "2026-01-15T00:00:31+00:00"}',0,NULL,NULL,0);
INSERT INTO "watches" VALUES(4294967297,3,'{"subject": -7319407987642866442, "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "jobs": [1], "logs": [1], "failed_at": 1000003, "stale_at": "2026-01-15T00:00:08+00:00"}',0,NULL,NULL,0);
INSERT INTO "watches" VALUES(4294967297,2,'{"subject": -7319407987642866442, "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "jobs": [1], "logs": [1], "failed_at": 1000003, "stale_at": "2026-01-15T00:00:08+00:00"}',0,NULL,NULL,0);
INSERT INTO "watches" VALUES(4294967297,1,'{"subject": -7319407987642866442, "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "jobs": [1], "logs": [1], "failed_at": 1000003, "stale_at": "2026-01-15T00:00:08+00:00"}',0,NULL,NULL,0);
INSERT INTO "watches" VALUES(4294967297,5,'{"subject": 2711399359833709122, "tests": [{"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}], "jobs": [1], "logs": [1], "failed_at": 1000003, "stale_at": "2026-01-15T00:00:31+00:00"}',0,NULL,NULL,0);
INSERT INTO "watches" VALUES(4294967297,10,'{"subject": 1306466352099141628, "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}, {"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}, {"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}, {"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}, {"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}, {"id": "tests/test_cart.py::test_rate", "file": "tests/test_cart.py", "name": "test_rate", "runner": "pytest"}], "jobs": [1], "logs": [1], "failed_at": 1000003, "stale_at": "2026-01-15T00:00:31+00:00"}',0,NULL,NULL,0);
CREATE TABLE workers (
	id TEXT NOT NULL, 
	machine TEXT NOT NULL, 
	pid BIGINT NOT NULL, 
	alive_until DOUBLE NOT NULL, 
	CONSTRAINT pk_workers PRIMARY KEY (id)
);
CREATE TABLE workflow_events (
    workflow_uuid TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, key),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE workflow_events_history (
    workflow_uuid TEXT NOT NULL,
    function_id INTEGER NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, function_id, key),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid)
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE workflow_input (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    inputs TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
CREATE TABLE workflow_output (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    output TEXT,
    error TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
CREATE TABLE workflow_schedules (
    schedule_id TEXT PRIMARY KEY,
    schedule_name TEXT NOT NULL UNIQUE,
    workflow_name TEXT NOT NULL,
    workflow_class_name TEXT,
    schedule TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'ACTIVE',
    context TEXT NOT NULL
, "last_fired_at" TEXT DEFAULT NULL, "automatic_backfill" BOOLEAN NOT NULL DEFAULT FALSE, "cron_timezone" TEXT DEFAULT NULL, "queue_name" TEXT DEFAULT NULL, "application_name" TEXT DEFAULT NULL, "object_name" TEXT DEFAULT NULL, "object_id" TEXT DEFAULT NULL, "queue_partition_key" TEXT DEFAULT NULL);
CREATE TABLE workflow_status (
    workflow_uuid TEXT PRIMARY KEY,
    status TEXT,
    name TEXT,
    authenticated_user TEXT,
    assumed_role TEXT,
    authenticated_roles TEXT,
    request TEXT,
    output TEXT,
    error TEXT,
    executor_id TEXT,
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    updated_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    application_version TEXT,
    application_id TEXT,
    class_name TEXT DEFAULT NULL,
    config_name TEXT DEFAULT NULL,
    recovery_attempts INTEGER DEFAULT 0,
    queue_name TEXT,
    workflow_timeout_ms INTEGER,
    workflow_deadline_epoch_ms INTEGER,
    inputs TEXT,
    started_at_epoch_ms INTEGER,
    deduplication_id TEXT,
    priority INTEGER NOT NULL DEFAULT 0
, queue_partition_key TEXT, forked_from TEXT, "owner_xid" TEXT DEFAULT NULL, "parent_workflow_id" TEXT DEFAULT NULL, "serialization" TEXT DEFAULT NULL, "delay_until_epoch_ms" BIGINT DEFAULT NULL, "was_forked_from" BOOLEAN NOT NULL DEFAULT FALSE, "rate_limited" BOOLEAN NOT NULL DEFAULT FALSE, "completed_at" BIGINT, "attributes" TEXT, "schedule_name" TEXT, "debounce_deadline_epoch_ms" BIGINT DEFAULT NULL, "is_debounced" BOOLEAN NOT NULL DEFAULT FALSE, "application_name" TEXT DEFAULT NULL, "creator_xid" TEXT DEFAULT NULL, "suspend_key" TEXT DEFAULT NULL, "archive_pending" BOOLEAN DEFAULT NULL, "result_waiter_ids" TEXT DEFAULT NULL, "object_name" TEXT DEFAULT NULL, "object_id" TEXT DEFAULT NULL);
CREATE TABLE write_turns (
	installation_id BIGINT NOT NULL, 
	last_turn DOUBLE NOT NULL, 
	CONSTRAINT pk_write_turns PRIMARY KEY (installation_id)
);
CREATE INDEX ix_tasks_id ON tasks (id);
CREATE INDEX ix_deliveries_stored_at ON deliveries (stored_at);
CREATE INDEX ix_ci_builds_repo_id_sha ON ci_builds (repo_id, sha);
CREATE INDEX ix_ci_jobs_repo_id_want ON ci_jobs (repo_id, want);
CREATE INDEX ix_ci_jobs_key_id ON ci_jobs (key_id);
CREATE INDEX ix_ci_tests_repo_id_name_digest ON ci_tests (repo_id, name_digest);
CREATE INDEX ix_ci_outcomes_trouble ON ci_outcomes (repo_id, test_id, job_id, outcome) WHERE outcome >= 3;
CREATE INDEX ix_ci_outcomes_job_id ON ci_outcomes (job_id);
CREATE INDEX ix_ci_causes_repo_id_signature ON ci_causes (repo_id, signature);
CREATE INDEX ix_repositories_installation_id ON repositories (installation_id);
CREATE INDEX ix_repositories_name_key ON repositories (name_key);
CREATE INDEX ix_decisions_at ON decisions (at);
CREATE INDEX ix_decisions_repo_id_number ON decisions (repo_id, number);
CREATE INDEX ix_issues_signature_version ON issues (signature_version);
CREATE INDEX ix_issues_repo_id_closed_at ON issues (repo_id, closed_at);
CREATE INDEX ix_issues_look_again_at ON issues (look_again_at);
CREATE INDEX ix_issue_keys_repo_id_key_closed_at_number ON issue_keys (repo_id, "key", closed_at, number);
CREATE INDEX ix_duplicate_marks_repo_id_original ON duplicate_marks (repo_id, original);
CREATE INDEX ix_issue_pairs_repo_id_high ON issue_pairs (repo_id, high);
CREATE INDEX ix_bisect_starts_repo_id_started_at ON bisect_starts (repo_id, started_at);
CREATE INDEX ix_command_ledger_repo_id_answered_at ON command_ledger (repo_id, answered_at);
CREATE INDEX workflow_status_created_at_index ON workflow_status (created_at);
CREATE INDEX idx_workflow_topic ON notifications (destination_uuid, topic);
CREATE INDEX "idx_workflow_status_delayed" ON "workflow_status" ("delay_until_epoch_ms") WHERE status = 'DELAYED';
CREATE INDEX "idx_workflow_status_forked_from" ON "workflow_status" ("forked_from") WHERE "forked_from" IS NOT NULL;
CREATE INDEX "idx_workflow_status_parent_workflow_id" ON "workflow_status" ("parent_workflow_id") WHERE "parent_workflow_id" IS NOT NULL;
CREATE UNIQUE INDEX "uq_workflow_status_dedup_id" ON "workflow_status" ("queue_name", "deduplication_id") WHERE "deduplication_id" IS NOT NULL;
CREATE INDEX "idx_workflow_status_pending" ON "workflow_status" ("created_at") WHERE "status" = 'PENDING';
CREATE INDEX "idx_workflow_status_failed" ON "workflow_status" ("status", "created_at") WHERE "status" IN ('ERROR', 'CANCELLED', 'MAX_RECOVERY_ATTEMPTS_EXCEEDED');
CREATE INDEX "idx_workflow_status_rate_limited" ON "workflow_status" ("queue_name", "started_at_epoch_ms") WHERE "rate_limited" = TRUE;
CREATE INDEX "idx_workflow_status_completed_at" ON "workflow_status" ("completed_at") WHERE "completed_at" IS NOT NULL;
CREATE INDEX "idx_workflow_status_started_at" ON "workflow_status" ("started_at_epoch_ms") WHERE "started_at_epoch_ms" IS NOT NULL;
CREATE INDEX "idx_workflow_status_schedule_name" ON "workflow_status" ("schedule_name") WHERE "schedule_name" IS NOT NULL;
CREATE UNIQUE INDEX "uq_application_versions_owner_version"
    ON application_versions ("application_name", "version_name")
    WHERE "application_name" IS NOT NULL;
CREATE UNIQUE INDEX "uq_application_versions_unclaimed_version"
    ON application_versions ("version_name")
    WHERE "application_name" IS NULL;
CREATE INDEX idx_workflow_input_retention
    ON workflow_input (retention_timestamp);
CREATE INDEX idx_workflow_output_retention
    ON workflow_output (retention_timestamp);
CREATE INDEX idx_operation_outputs_retention
    ON operation_outputs (retention_timestamp);
CREATE INDEX "idx_workflow_status_in_flight_v2" ON "workflow_status" ("queue_name", "status", "priority", "created_at", "application_name") WHERE "status" IN ('ENQUEUED', 'PENDING');
CREATE INDEX "idx_workflow_status_partition_dequeue_v3" ON "workflow_status" ("queue_name", "status", "queue_partition_key", "priority", "created_at", "workflow_uuid", "application_name") WHERE "status" IN ('ENQUEUED', 'PENDING') AND "queue_partition_key" IS NOT NULL;
CREATE INDEX "idx_operation_outputs_completed_at_function_name_v2" ON "operation_outputs" ("completed_at_epoch_ms", "function_name", "application_name");
CREATE INDEX "idx_application_versions_timestamp" ON "application_versions" ("version_timestamp" DESC);
CREATE INDEX "idx_application_versions_owner_timestamp" ON "application_versions" ("application_name", "version_timestamp" DESC);
CREATE INDEX "idx_workflow_status_suspended" ON "workflow_status" ("delay_until_epoch_ms") WHERE "status" = 'SUSPENDED';
CREATE INDEX "idx_workflow_status_deadline_v2" ON "workflow_status" ("workflow_deadline_epoch_ms") WHERE "status" IN ('ENQUEUED', 'PENDING', 'DELAYED', 'SUSPENDED') AND "workflow_deadline_epoch_ms" IS NOT NULL;
CREATE INDEX "idx_external_objects_store_created_at" ON "external_objects" ("store_id", "created_at");
CREATE INDEX "idx_workflow_status_archive_pending" ON "workflow_status" ("application_name", "completed_at", "workflow_uuid") WHERE "archive_pending" IS TRUE;
CREATE INDEX "idx_workflow_status_object" ON "workflow_status" ("object_name", "created_at", "application_name") WHERE "object_name" IS NOT NULL;
CREATE INDEX "idx_workflow_status_object_id" ON "workflow_status" ("object_id", "created_at", "application_name") WHERE "object_id" IS NOT NULL;
COMMIT;
