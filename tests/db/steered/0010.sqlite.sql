BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0010');
CREATE TABLE application_versions (
    version_id TEXT NOT NULL PRIMARY KEY,
    version_name TEXT NOT NULL UNIQUE,
    version_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL);
INSERT INTO "application_versions" VALUES('262329b1-d763-4b1d-9fee-6ee1622ebcd0','jobs-v1',1798741742000,1798741742000,'ci-sheriff');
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
INSERT INTO "board_cards" VALUES(4294967297,7,'test_fee',0,'{"state": "verifying", "flaky": true, "cause": {"signature": "v2:ef30db7381a7f8ee", "type": "FeeError", "message": "the fee is wrong", "category": "other", "site": "shop/cart.py:21"}, "tests": [{"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}], "jobs": ["tests"], "signatures": ["v2:ef30db7381a7f8ee"], "quotes": [".github/workflows/ci.yml"]}','{"tracks": [{"test": {"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}, "job": "tests", "passes": 2, "needed": 10, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "passed", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967345/job/4294967346"}, {"mark": "passed", "sha": "8a51a29ee9f6182a212faa2dc2d0e795436c5152", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967349/job/4294967350"}]}], "track_count": 1}');
INSERT INTO "board_cards" VALUES(4294967297,6,'test_tip
test_total',0,'{"state": "failing", "cause": {"signature": "v2:4808b72368340ea3", "type": "TipError", "message": "the tip is wrong", "category": "other", "site": "shop/cart.py:21"}, "tests": [{"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}, {"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "jobs": ["tests"], "signatures": ["v2:4808b72368340ea3"], "quotes": [".github/workflows/ci.yml"]}','{"tracks": [{"test": {"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}, "job": "tests", "passes": 0, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "absent", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967345/job/4294967346"}]}, {"test": {"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}, "job": "tests", "passes": 2, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "passed", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967345/job/4294967346"}, {"mark": "passed", "sha": "8a51a29ee9f6182a212faa2dc2d0e795436c5152", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967349/job/4294967350"}]}], "track_count": 2, "suspect": {"confidence": "confirmed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "title": "Break the cart"}, "obstacles": ["absent"]}');
INSERT INTO "board_cards" VALUES(4294967297,1,'test_total',0,'{"state": "failing", "cause": {"signature": "v2:7931ba8b8541ff55", "type": "TotalError", "message": "the total is wrong", "category": "other", "site": "shop/cart.py:21"}, "apart": [3], "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "jobs": ["tests"], "signatures": ["v2:7931ba8b8541ff55"], "quotes": [".github/workflows/ci.yml"]}','{"tracks": [{"test": {"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}, "job": "tests", "passes": 0, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "absent", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967345/job/4294967346"}]}], "track_count": 1, "suspect": {"confidence": "confirmed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "title": "Break the cart"}, "obstacles": ["absent"]}');
INSERT INTO "board_cards" VALUES(4294967297,3,'test_total',0,'{"state": "failing", "cause": {"signature": "v2:7931ba8b8541ff55", "type": "TotalError", "message": "the total is wrong", "category": "other", "site": "shop/cart.py:21"}, "duplicate_of": [2], "apart": [1], "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "jobs": ["tests"], "signatures": ["v2:7931ba8b8541ff55"], "quotes": [".github/workflows/ci.yml"]}','{"tracks": [{"test": {"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}, "job": "tests", "passes": 0, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "absent", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967345/job/4294967346"}]}], "track_count": 1, "suspect": {"confidence": "confirmed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "title": "Break the cart"}, "obstacles": ["absent"]}');
INSERT INTO "board_cards" VALUES(4294967297,4,'test_total',0,'{"state": "failing", "cause": {"signature": "v2:7931ba8b8541ff55", "type": "TotalError", "message": "the total is wrong", "category": "other", "site": "shop/cart.py:21"}, "duplicate_of": [1, 3], "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "jobs": ["tests"], "signatures": ["v2:7931ba8b8541ff55"], "quotes": [".github/workflows/ci.yml"]}','{"tracks": [{"test": {"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}, "job": "tests", "passes": 0, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "absent", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967345/job/4294967346"}]}], "track_count": 1, "suspect": {"confidence": "confirmed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "title": "Break the cart"}, "obstacles": ["absent"]}');
INSERT INTO "board_cards" VALUES(4294967297,5,'test_tax',0,'{"state": "passing", "cause": {"signature": "v2:3f81afe20c03b5d6", "type": "TaxError", "message": "the tax is wrong", "category": "other", "site": "shop/cart.py:21"}, "tests": [{"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}], "jobs": ["tests"], "signatures": ["v2:3f81afe20c03b5d6"], "quotes": [".github/workflows/ci.yml"]}','{"tracks": [{"test": {"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}, "job": "tests", "passes": 2, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "passed", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967345/job/4294967346"}, {"mark": "passed", "sha": "8a51a29ee9f6182a212faa2dc2d0e795436c5152", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967349/job/4294967350"}]}], "track_count": 1, "suspect": {"confidence": "confirmed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "title": "Break the cart"}, "obstacles": ["held"]}');
INSERT INTO "board_cards" VALUES(4294967297,8,'test_lock',0,'{"state": "passing", "cause": {"signature": "v2:663e09fd9a5e3066", "type": "LockError", "message": "the lock is wrong", "category": "other", "site": "shop/cart.py:21"}, "tests": [{"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}], "jobs": ["tests"], "signatures": ["v2:663e09fd9a5e3066"], "quotes": [".github/workflows/ci.yml"]}','{"tracks": [{"test": {"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}, "job": "tests", "passes": 2, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "passed", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967345/job/4294967346"}, {"mark": "passed", "sha": "8a51a29ee9f6182a212faa2dc2d0e795436c5152", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967349/job/4294967350"}]}], "track_count": 1, "suspect": {"confidence": "confirmed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "title": "Break the cart"}}');
INSERT INTO "board_cards" VALUES(4294967297,10,'test_total
test_tax
test_tip
test_fee
test_lock
test_rate',0,'{"state": "failing", "cause": {"signature": "v2:7931ba8b8541ff55", "type": "TotalError", "message": "the total is wrong", "category": "other", "site": "shop/cart.py:21"}, "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}, {"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}, {"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}, {"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}, {"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}, {"id": "tests/test_cart.py::test_rate", "file": "tests/test_cart.py", "name": "test_rate", "runner": "pytest"}], "jobs": ["tests"], "signatures": ["v2:7931ba8b8541ff55", "v2:3f81afe20c03b5d6", "v2:4808b72368340ea3", "v2:ef30db7381a7f8ee", "v2:663e09fd9a5e3066", "v2:71ffba90942e0b28"], "quotes": [".github/workflows/ci.yml"]}','{"tracks": [{"test": {"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}, "job": "tests", "passes": 0, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "absent", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967345/job/4294967346"}]}, {"test": {"id": "tests/test_cart.py::test_rate", "file": "tests/test_cart.py", "name": "test_rate", "runner": "pytest"}, "job": "tests", "passes": 0, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "absent", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967345/job/4294967346"}]}, {"test": {"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}, "job": "tests", "passes": 2, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "passed", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967345/job/4294967346"}, {"mark": "passed", "sha": "8a51a29ee9f6182a212faa2dc2d0e795436c5152", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967349/job/4294967350"}]}, {"test": {"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}, "job": "tests", "passes": 2, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "passed", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967345/job/4294967346"}, {"mark": "passed", "sha": "8a51a29ee9f6182a212faa2dc2d0e795436c5152", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967349/job/4294967350"}]}, {"test": {"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}, "job": "tests", "passes": 2, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "passed", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967345/job/4294967346"}, {"mark": "passed", "sha": "8a51a29ee9f6182a212faa2dc2d0e795436c5152", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967349/job/4294967350"}]}, {"test": {"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}, "job": "tests", "passes": 2, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "passed", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967345/job/4294967346"}, {"mark": "passed", "sha": "8a51a29ee9f6182a212faa2dc2d0e795436c5152", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967349/job/4294967350"}]}], "track_count": 6, "suspect": {"confidence": "confirmed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "title": "Break the cart"}, "obstacles": ["absent"]}');
INSERT INTO "board_cards" VALUES(4294967297,2,'test_total',0,'{"state": "failing", "cause": {"signature": "v2:7931ba8b8541ff55", "type": "TotalError", "message": "the total is wrong", "category": "other", "site": "shop/cart.py:21"}, "duplicate_of": [1], "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "jobs": ["tests"], "signatures": ["v2:7931ba8b8541ff55"], "quotes": [".github/workflows/ci.yml"]}','{"tracks": [{"test": {"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}, "job": "tests", "passes": 0, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "absent", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:44283/acme/shop/actions/runs/4294967345/job/4294967346"}]}], "track_count": 1, "suspect": {"confidence": "confirmed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "title": "Break the cart"}, "obstacles": ["absent"]}');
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
INSERT INTO "chores" VALUES('redeliver','2026-01-01 00:01:48.266587');
INSERT INTO "chores" VALUES('prune','2026-01-01 00:00:02.161955');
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
INSERT INTO "ci_builds" VALUES(1,4294967297,'actions','.github/workflows/ci.yml',4294967305,'CI','0326c858f18669a9f078215c5089621ac223f08a','main','push','http://127.0.0.1:44283/acme/shop/actions/runs/4294967305','2026-01-01 00:00:05.000000',1,1,'1 completed success 2026-01-01 00:00:06+00:00');
INSERT INTO "ci_builds" VALUES(2,4294967297,'actions','.github/workflows/ci.yml',4294967308,'CI','a1bdf1714766ab5cdff9a405b316fc316616d3d4','main','push','http://127.0.0.1:44283/acme/shop/actions/runs/4294967308','2026-01-01 00:00:08.000000',1,1,'1 completed failure 2026-01-01 00:00:09+00:00 stops');
INSERT INTO "ci_builds" VALUES(3,4294967297,'actions','.github/workflows/ci.yml',4294967345,'CI','eb769d6b95bc0f299b49a9e31af29400ecfb261f','main','push','http://127.0.0.1:44283/acme/shop/actions/runs/4294967345','2026-01-01 00:00:28.000000',1,1,'1 completed success 2026-01-01 00:00:29+00:00');
INSERT INTO "ci_builds" VALUES(4,4294967297,'actions','.github/workflows/ci.yml',4294967349,'CI','8a51a29ee9f6182a212faa2dc2d0e795436c5152','main','push','http://127.0.0.1:44283/acme/shop/actions/runs/4294967349','2026-01-01 00:00:31.000000',1,1,'1 completed success 2026-01-01 00:00:32+00:00');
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
INSERT INTO "ci_causes" VALUES(2,0,4294967297,'v2:7931ba8b8541ff55',2,0,0,'[{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}]','{"type": "TotalError", "message": "the total is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_total", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "total", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_total\n    cart.total()\n  File \"shop/cart.py\", line 21, in total\n    raise TotalError(\"the total is wrong\")\nTotalError: the total is wrong"}');
INSERT INTO "ci_causes" VALUES(2,1,4294967297,'v2:3f81afe20c03b5d6',2,0,0,'[{"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}]','{"type": "TaxError", "message": "the tax is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_tax", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "tax", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_tax\n    cart.tax()\n  File \"shop/cart.py\", line 21, in tax\n    raise TaxError(\"the tax is wrong\")\nTaxError: the tax is wrong"}');
INSERT INTO "ci_causes" VALUES(2,2,4294967297,'v2:4808b72368340ea3',2,0,0,'[{"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}]','{"type": "TipError", "message": "the tip is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_tip", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "tip", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_tip\n    cart.tip()\n  File \"shop/cart.py\", line 21, in tip\n    raise TipError(\"the tip is wrong\")\nTipError: the tip is wrong"}');
INSERT INTO "ci_causes" VALUES(2,3,4294967297,'v2:ef30db7381a7f8ee',2,0,0,'[{"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}]','{"type": "FeeError", "message": "the fee is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_fee", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "fee", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_fee\n    cart.fee()\n  File \"shop/cart.py\", line 21, in fee\n    raise FeeError(\"the fee is wrong\")\nFeeError: the fee is wrong"}');
INSERT INTO "ci_causes" VALUES(2,4,4294967297,'v2:663e09fd9a5e3066',2,0,0,'[{"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}]','{"type": "LockError", "message": "the lock is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_lock", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "lock", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_lock\n    cart.lock()\n  File \"shop/cart.py\", line 21, in lock\n    raise LockError(\"the lock is wrong\")\nLockError: the lock is wrong"}');
INSERT INTO "ci_causes" VALUES(2,5,4294967297,'v2:71ffba90942e0b28',2,0,0,'[{"id": "tests/test_cart.py::test_rate", "file": "tests/test_cart.py", "name": "test_rate", "runner": "pytest"}]','{"type": "RateError", "message": "the rate is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_rate", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "rate", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_rate", "file": "tests/test_cart.py", "name": "test_rate", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_rate\n    cart.rate()\n  File \"shop/cart.py\", line 21, in rate\n    raise RateError(\"the rate is wrong\")\nRateError: the rate is wrong"}');
CREATE TABLE ci_facts (
	repo_id BIGINT NOT NULL, 
	"key" TEXT NOT NULL, 
	value JSON NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_ci_facts PRIMARY KEY (repo_id, "key")
);
INSERT INTO "ci_facts" VALUES(4294967297,'audience:2e38e77b22c314a449e91fafed92a438','[false]','2050-08-23 00:00:03.181008');
INSERT INTO "ci_facts" VALUES(4294967297,'walked:2e38e77b22c314a449e91fafed92a438','{"newest": "2026-01-01T00:00:31Z", "gap": null}','2026-04-01 00:01:49.287872');
INSERT INTO "ci_facts" VALUES(4294967297,'caught-up:2e38e77b22c314a449e91fafed92a438','{"pipelines": [], "answered": ["actions", "buildkite"]}','2026-04-01 00:01:49.287872');
INSERT INTO "ci_facts" VALUES(4294967297,'checked:28cb03b06c288e88c6a880eeba293bf9','{"report": ":497a5e8344124c417d53e4c4f5fc1700", "activity": ":c8e7e5d849f02353ec3a67c7ac5335ea"}','2026-04-01 00:00:35.160832');
INSERT INTO "ci_facts" VALUES(4294967297,'checked:24a6ade6d35f1e5ecc7a2982ec631d08','{"report": ":561d9dfcdfb4aaae7dadac22d9981d78", "activity": ":5b30752135bc428557e61776a4d657bc"}','2026-04-01 00:00:04.618986');
INSERT INTO "ci_facts" VALUES(4294967297,'checked:8c98d396d4e298913f14ad3186e933dc','{"report": ":c3a392b943113630f6a4fcc9e1f10639", "activity": ":7cd4b6e9fc2728cca987c8d8409f1430"}','2026-04-01 00:00:04.712501');
INSERT INTO "ci_facts" VALUES(4294967297,'checked:4079e4af87d7d813c698db35d58eab6f','{"report": ":fbc0148be09ad583cb7ba3fe5565a6c4", "activity": ":1726452ac8f5350397f429e3372991ba"}','2026-04-01 00:00:12.665342');
INSERT INTO "ci_facts" VALUES(4294967297,'checked:3623a2e9858c067d563fa6b3354b7a70','{"report": ":73eac5df967a4fa23384b73d4c03fef7", "activity": ":1bd20839c21569da5db4d16629c8e744"}','2026-04-01 00:00:19.201731');
INSERT INTO "ci_facts" VALUES(4294967297,'checked:666aa17826ad39129d061f3c3467d1b7','{"report": ":858b5208744fb80822ec47ad3e2361de", "activity": ":7610e4b1819cf6f991367da98d7e4b8b"}','2026-04-01 00:00:19.480585');
INSERT INTO "ci_facts" VALUES(4294967297,'checked:3af5d6e7f9476d9d4e87dbae192b6385','{"report": ":313851cee5a711c304ddd9e97564f8b6", "activity": ":d7c2efc971f5f9b159a36d9a42770802"}','2026-04-01 00:00:04.900834');
INSERT INTO "ci_facts" VALUES(4294967297,'polled:2e38e77b22c314a449e91fafed92a438','"2026-01-01T00:01:49.114482+00:00"','2026-04-01 00:01:49.328217');
INSERT INTO "ci_facts" VALUES(4294967297,'checked:3912a1d67a34110e64fafba35d047a5c','{"report": ":fbc0148be09ad583cb7ba3fe5565a6c4", "activity": ":f7c44656d26cdac011bd1cb540c416a8"}','2026-04-01 00:00:05.170421');
INSERT INTO "ci_facts" VALUES(4294967297,'link:4c8e91984bf2547c6f1c8b65d515d41f','{"build": {"provider": "actions", "pipeline": ".github/workflows/ci.yml", "number": 4294967308}, "jobs": ["4294967309"]}','2026-04-01 00:00:05.672336');
INSERT INTO "ci_facts" VALUES(4294967297,'surveyed:2e38e77b22c314a449e91fafed92a438','true','2026-04-01 00:00:08.476397');
INSERT INTO "ci_facts" VALUES(4294967297,'home:053053caf6cfd9ee151bfbc3ceb4ca8f','"tests/test_cart.py"','2026-04-01 00:00:08.045859');
INSERT INTO "ci_facts" VALUES(4294967297,'found:f14d7ea240c09c2e873e4513435949fd','["tests/test_cart.py", true]','2026-04-01 00:00:07.924610');
INSERT INTO "ci_facts" VALUES(4294967297,'found:54e3b47ad9dbf2b62a56740c970bd0e5','["tests/test_cart.py", true]','2026-04-01 00:00:08.082125');
INSERT INTO "ci_facts" VALUES(4294967297,'depth:3ba892d8fddb1c240352f3ed2aba28a7','{"builds": 50, "back_to": null}','2026-01-02 00:00:12.822442');
INSERT INTO "ci_facts" VALUES(4294967297,'found:9adf4f6ed8c6bf8c401cb7df505b0de8','["tests/test_cart.py", false]','2026-04-01 00:00:09.374031');
INSERT INTO "ci_facts" VALUES(4294967297,'found:2e5dd305fe299ade76ee23ebfab75b9a','["tests/test_cart.py", false]','2026-04-01 00:00:09.472604');
INSERT INTO "ci_facts" VALUES(4294967297,'found:f45f62a231afa1911c4e32d694395d04','["tests/test_cart.py", false]','2026-04-01 00:00:09.512956');
INSERT INTO "ci_facts" VALUES(4294967297,'exists:7f46a304edc8e1e216b5a5671445ab66','true','2026-04-01 00:00:09.538236');
INSERT INTO "ci_facts" VALUES(4294967297,'definition:a6131cbb221fbfcda1310c083d78fadc','{"found": false, "path": "tests/test_cart.py", "guards": "e4a6a0577479b2b4", "marks": [], "parameters": [], "conditional": false, "opaque": false, "inversions": 0, "retries": 0, "cases": 1, "others_skipping": 0, "others_plain": 1, "exclusions": 0, "configuration": "4f851d0b7f27ba22", "ignored": 0, "choice": 0}','2026-04-01 00:00:09.590072');
INSERT INTO "ci_facts" VALUES(4294967297,'change:7f46a304edc8e1e216b5a5671445ab66','[{"path": "tests/test_cart.py", "status": "added", "previous_path": null}, null]','2026-04-01 00:00:09.676726');
INSERT INTO "ci_facts" VALUES(4294967297,'found:19b62b7ab05ebc664148efc195062729','["tests/test_cart.py", false]','2026-04-01 00:00:09.770931');
INSERT INTO "ci_facts" VALUES(4294967297,'definition:361c7b71a591d3c495b0bf343e5a7ee3','{"found": false, "path": "tests/test_cart.py", "guards": "e4a6a0577479b2b4", "marks": [], "parameters": [], "conditional": false, "opaque": false, "inversions": 0, "retries": 0, "cases": 1, "others_skipping": 0, "others_plain": 1, "exclusions": 0, "configuration": "4f851d0b7f27ba22", "ignored": 0, "choice": 0}','2026-04-01 00:00:09.792904');
INSERT INTO "ci_facts" VALUES(4294967297,'found:8dd85c2123d1bca7c4d4cf72a69d967c','["tests/test_cart.py", false]','2026-04-01 00:00:09.828174');
INSERT INTO "ci_facts" VALUES(4294967297,'found:de8463a95391318ff73a452b19d96ad6','["tests/test_cart.py", false]','2026-04-01 00:00:09.837854');
INSERT INTO "ci_facts" VALUES(4294967297,'found:c873e4441d8d1ab4766860856fa69ccb','["tests/test_cart.py", false]','2026-04-01 00:00:09.856895');
INSERT INTO "ci_facts" VALUES(4294967297,'definition:82f751adcda56d917b5d2c6ea26a7353','{"found": false, "path": "tests/test_cart.py", "guards": "e4a6a0577479b2b4", "marks": [], "parameters": [], "conditional": false, "opaque": false, "inversions": 0, "retries": 0, "cases": 1, "others_skipping": 0, "others_plain": 1, "exclusions": 0, "configuration": "4f851d0b7f27ba22", "ignored": 0, "choice": 0}','2026-04-01 00:00:09.869665');
INSERT INTO "ci_facts" VALUES(4294967297,'definition:b37e5eeca07d9b05135527e132ec2c2a','{"found": false, "path": "tests/test_cart.py", "guards": "e4a6a0577479b2b4", "marks": [], "parameters": [], "conditional": false, "opaque": false, "inversions": 0, "retries": 0, "cases": 1, "others_skipping": 0, "others_plain": 1, "exclusions": 0, "configuration": "4f851d0b7f27ba22", "ignored": 0, "choice": 0}','2026-04-01 00:00:09.876940');
INSERT INTO "ci_facts" VALUES(4294967297,'definition:cfba303fae08ba0acca8e06a765ad44a','{"found": false, "path": "tests/test_cart.py", "guards": "e4a6a0577479b2b4", "marks": [], "parameters": [], "conditional": false, "opaque": false, "inversions": 0, "retries": 0, "cases": 1, "others_skipping": 0, "others_plain": 1, "exclusions": 0, "configuration": "4f851d0b7f27ba22", "ignored": 0, "choice": 0}','2026-04-01 00:00:09.914834');
INSERT INTO "ci_facts" VALUES(4294967297,'found:0e8e554864007a9b67fb09e85126402d','["tests/test_cart.py", false]','2026-04-01 00:00:09.987506');
INSERT INTO "ci_facts" VALUES(4294967297,'found:f6a3fd835d04076c9bfe018c2058f50e','["tests/test_cart.py", false]','2026-04-01 00:00:09.995534');
INSERT INTO "ci_facts" VALUES(4294967297,'definition:a1c54aa9e7f0bca212721771af491edc','{"found": false, "path": "tests/test_cart.py", "guards": "e4a6a0577479b2b4", "marks": [], "parameters": [], "conditional": false, "opaque": false, "inversions": 0, "retries": 0, "cases": 1, "others_skipping": 0, "others_plain": 1, "exclusions": 0, "configuration": "4f851d0b7f27ba22", "ignored": 0, "choice": 0}','2026-04-01 00:00:10.011655');
INSERT INTO "ci_facts" VALUES(4294967297,'definition:262297deee63a716e45b2fc406c7f2b0','{"found": false, "path": "tests/test_cart.py", "guards": "e4a6a0577479b2b4", "marks": [], "parameters": [], "conditional": false, "opaque": false, "inversions": 0, "retries": 0, "cases": 1, "others_skipping": 0, "others_plain": 1, "exclusions": 0, "configuration": "4f851d0b7f27ba22", "ignored": 0, "choice": 0}','2026-04-01 00:00:10.049950');
INSERT INTO "ci_facts" VALUES(4294967297,'found:d11bb499875c803a6d3119190d7efce8','["tests/test_cart.py", false]','2026-04-01 00:00:10.162162');
INSERT INTO "ci_facts" VALUES(4294967297,'found:72589cbf0b042b87c8566fa0ba856c81','["tests/test_cart.py", false]','2026-04-01 00:00:10.206590');
INSERT INTO "ci_facts" VALUES(4294967297,'definition:bd752a759caf620aa6a993d08515e7d3','{"found": false, "path": "tests/test_cart.py", "guards": "e4a6a0577479b2b4", "marks": [], "parameters": [], "conditional": false, "opaque": false, "inversions": 0, "retries": 0, "cases": 1, "others_skipping": 0, "others_plain": 1, "exclusions": 0, "configuration": "4f851d0b7f27ba22", "ignored": 0, "choice": 0}','2026-04-01 00:00:10.213185');
INSERT INTO "ci_facts" VALUES(4294967297,'definition:cde8cbdd8485892e29570e1b54b4c63e','{"found": false, "path": "tests/test_cart.py", "guards": "e4a6a0577479b2b4", "marks": [], "parameters": [], "conditional": false, "opaque": false, "inversions": 0, "retries": 0, "cases": 1, "others_skipping": 0, "others_plain": 1, "exclusions": 0, "configuration": "4f851d0b7f27ba22", "ignored": 0, "choice": 0}','2026-04-01 00:00:10.243519');
INSERT INTO "ci_facts" VALUES(4294967297,'found:a9c9586c2ea86cdf8695bd03c95e8963','["tests/test_cart.py", false]','2026-04-01 00:00:10.348682');
INSERT INTO "ci_facts" VALUES(4294967297,'definition:151c5ba428e75f80b885d5744ebf7932','{"found": false, "path": "tests/test_cart.py", "guards": "e4a6a0577479b2b4", "marks": [], "parameters": [], "conditional": false, "opaque": false, "inversions": 0, "retries": 0, "cases": 1, "others_skipping": 0, "others_plain": 1, "exclusions": 0, "configuration": "4f851d0b7f27ba22", "ignored": 0, "choice": 0}','2026-04-01 00:00:10.516788');
INSERT INTO "ci_facts" VALUES(4294967297,'found:84b5e97d17ab2bfd4c7d8f5dd35b6552','["tests/test_cart.py", false]','2026-04-01 00:00:10.613691');
INSERT INTO "ci_facts" VALUES(4294967297,'definition:e7196904515f60215ec103bb0fc82c6f','{"found": false, "path": "tests/test_cart.py", "guards": "e4a6a0577479b2b4", "marks": [], "parameters": [], "conditional": false, "opaque": false, "inversions": 0, "retries": 0, "cases": 1, "others_skipping": 0, "others_plain": 1, "exclusions": 0, "configuration": "4f851d0b7f27ba22", "ignored": 0, "choice": 0}','2026-04-01 00:00:10.682166');
INSERT INTO "ci_facts" VALUES(4294967297,'found:1285d671002ad5687d4a13b40f30c679','["tests/test_cart.py", false]','2026-04-01 00:00:10.751116');
INSERT INTO "ci_facts" VALUES(4294967297,'commit-change:ea4607a87e67069a1b60f7957bc9f70f','{"candidate": {"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "author": "author"}, "files": [{"path": "shop/cart.py", "status": "modified", "additions": 1, "deletions": 0, "patch": "@@ -0,0 +1 @@\n+# 2", "previous_path": null}], "reverts": false, "is_root": false, "whole": true}','2026-01-31 00:00:10.773418');
INSERT INTO "ci_facts" VALUES(4294967297,'definition:da21eb4fdc73ed4490d9d895c3feed98','{"found": false, "path": "tests/test_cart.py", "guards": "e4a6a0577479b2b4", "marks": [], "parameters": [], "conditional": false, "opaque": false, "inversions": 0, "retries": 0, "cases": 1, "others_skipping": 0, "others_plain": 1, "exclusions": 0, "configuration": "4f851d0b7f27ba22", "ignored": 0, "choice": 0}','2026-04-01 00:00:10.834903');
INSERT INTO "ci_facts" VALUES(4294967297,'test-sources:1051578bea4284c1f8b7bba2c20e2d3e','{"tests/test_cart.py": "def test_total(): ...\n"}','2026-01-31 00:00:11.043431');
INSERT INTO "ci_facts" VALUES(4294967297,'ranking:bd437451850de0c6913c94f24196b727','{"candidates": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "author": "author"}], "suspects": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "confidence": "weak", "reasons": [], "ruled_out": false, "author": null}], "complete": true}','2026-01-08 00:00:11.063036');
INSERT INTO "ci_facts" VALUES(4294967297,'commit-change:83dac621a9f233f69725e882e67571bc','{"candidate": {"sha": "44b8e9381ca11c1d9c854e1ba639544f9a9f3495", "pull": null, "title": "Initial commit", "author": "author"}, "files": [{"path": ".github/ci-sheriff.yml", "status": "added", "additions": 1, "deletions": 0, "patch": "@@ -0,0 +1 @@\n+dry_run: false", "previous_path": null}, {"path": "shop/__init__.py", "status": "added", "additions": 0, "deletions": 0, "patch": null, "previous_path": null}, {"path": "shop/cart.py", "status": "added", "additions": 0, "deletions": 0, "patch": null, "previous_path": null}, {"path": "tests/test_cart.py", "status": "added", "additions": 1, "deletions": 0, "patch": "@@ -0,0 +1 @@\n+def test_total(): ...", "previous_path": null}], "reverts": false, "is_root": true, "whole": true}','2026-01-31 00:00:11.088388');
INSERT INTO "ci_facts" VALUES(4294967297,'analytics:e0d3681c12c9a3d187683a4bdfa9e622','"http://127.0.0.1:44283/acme/shop/actions/workflows/ci.yml?query=branch%3Amain"','2026-01-01 06:00:11.136122');
INSERT INTO "ci_facts" VALUES(4294967297,'commit-change:13561b678d18231621b30834c785bf31','{"candidate": {"sha": "0326c858f18669a9f078215c5089621ac223f08a", "pull": null, "title": "Change something", "author": "author"}, "files": [{"path": "src/counter.txt", "status": "added", "additions": 1, "deletions": 0, "patch": "@@ -0,0 +1 @@\n+4294967302", "previous_path": null}], "reverts": false, "is_root": false, "whole": true}','2026-01-31 00:00:11.452628');
INSERT INTO "ci_facts" VALUES(4294967297,'path:9810d5c407fd297e6cfaac6aad8ed6fe','"shop/cart.py"','2026-01-08 00:00:11.510754');
INSERT INTO "ci_facts" VALUES(4294967297,'ranking:571032c240e98fcb6ad123823e2c2d0a','{"candidates": [{"sha": "44b8e9381ca11c1d9c854e1ba639544f9a9f3495", "pull": null, "title": "Initial commit", "author": "author"}, {"sha": "0326c858f18669a9f078215c5089621ac223f08a", "pull": null, "title": "Change something", "author": "author"}, {"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "author": "author"}], "suspects": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "confidence": "weak", "reasons": [], "ruled_out": false, "author": null}, {"sha": "0326c858f18669a9f078215c5089621ac223f08a", "pull": null, "title": "Change something", "confidence": "weak", "reasons": [], "ruled_out": false, "author": null}, {"sha": "44b8e9381ca11c1d9c854e1ba639544f9a9f3495", "pull": null, "title": "Initial commit", "confidence": "weak", "reasons": [{"wording": "it is the repository''s first commit", "names": []}], "ruled_out": true, "author": null}], "complete": true}','2026-01-08 00:00:11.546152');
INSERT INTO "ci_facts" VALUES(4294967297,'analytics:9d0a1ecb18ec04bd6f93e936920e4193','"http://127.0.0.1:44283/acme/shop/actions/workflows/ci.yml?query=branch%3Amain"','2026-01-01 06:00:11.614481');
INSERT INTO "ci_facts" VALUES(4294967297,'path:34a0aa5862e14fc5fef124c76eadd6fc','"tests/test_cart.py"','2026-01-08 00:00:11.634141');
INSERT INTO "ci_facts" VALUES(4294967297,'ranking:81c9ddcc1b9fcde4e060ea36b77d90c7','{"candidates": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "author": "author"}], "suspects": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "confidence": "weak", "reasons": [], "ruled_out": false, "author": null}], "complete": true}','2026-01-08 00:00:11.749310');
INSERT INTO "ci_facts" VALUES(4294967297,'analytics:b76d5004c6bbb1e796a02e9f756daade','"http://127.0.0.1:44283/acme/shop/actions/workflows/ci.yml?query=branch%3Amain"','2026-01-01 06:00:12.123111');
INSERT INTO "ci_facts" VALUES(4294967297,'analytics:a1f2d57e7810153387a35d85ab7f9053','"http://127.0.0.1:44283/acme/shop/actions/workflows/ci.yml?query=branch%3Amain"','2026-01-01 06:00:12.476800');
INSERT INTO "ci_facts" VALUES(4294967297,'ranking:45103468a9754c28676107c68aec40d1','{"candidates": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "author": "author"}], "suspects": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "confidence": "weak", "reasons": [], "ruled_out": false, "author": null}], "complete": true}','2026-01-08 00:00:12.822284');
INSERT INTO "ci_facts" VALUES(4294967297,'analytics:2e12dc88e95193f3cad2a5bb32e4d258','"http://127.0.0.1:44283/acme/shop/actions/workflows/ci.yml?query=branch%3Amain"','2026-01-01 06:00:14.800775');
INSERT INTO "ci_facts" VALUES(4294967297,'analytics:ceaf259ed034579e57ba89cd4b025176','"http://127.0.0.1:44283/acme/shop/actions/workflows/ci.yml?query=branch%3Amain"','2026-01-01 06:00:15.040843');
INSERT INTO "ci_facts" VALUES(4294967297,'ranking:4783bb1806f8f9210243f98a0a08cea3','{"candidates": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "author": "author"}], "suspects": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "confidence": "weak", "reasons": [], "ruled_out": false, "author": null}], "complete": true}','2026-01-08 00:00:15.355662');
INSERT INTO "ci_facts" VALUES(4294967297,'thread:24a6ade6d35f1e5ecc7a2982ec631d08','{"digest": "2b7e5c9cafda3a2226436a62ca0a4b58", "at": "2026-01-01T00:01:39.991766Z"}','2026-04-01 00:01:42.397031');
INSERT INTO "ci_facts" VALUES(4294967297,'thread:3af5d6e7f9476d9d4e87dbae192b6385','{"digest": "050ebff4d654b4105ad5b8b10b71d13c", "at": "2026-01-01T00:01:39.276932Z"}','2026-04-01 00:01:41.930324');
INSERT INTO "ci_facts" VALUES(4294967297,'thread:28cb03b06c288e88c6a880eeba293bf9','{"digest": "1849a7c41d850a37f42c53f8e8080fb5", "at": "2026-01-01T00:01:29.582180Z"}','2026-04-01 00:01:32.348198');
INSERT INTO "ci_facts" VALUES(4294967297,'ranking:fa873628ea9f0e9db1e95ea451689189','{"candidates": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "author": "author"}], "suspects": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "confidence": "weak", "reasons": [], "ruled_out": false, "author": null}], "complete": true}','2026-01-08 00:00:25.873549');
INSERT INTO "ci_facts" VALUES(4294967297,'thread:4079e4af87d7d813c698db35d58eab6f','{"digest": "48a1e46c1bd5c534001beddc245fab44", "at": "2026-01-01T00:01:36.014706Z"}','2026-04-01 00:01:40.314589');
INSERT INTO "ci_facts" VALUES(4294967297,'thread:666aa17826ad39129d061f3c3467d1b7','{"digest": "72ac0e6d86ecfb6ac1310f5c3a9861e1", "at": "2026-01-01T00:01:41.174862Z"}','2026-04-01 00:01:42.718021');
INSERT INTO "ci_facts" VALUES(4294967297,'thread:3623a2e9858c067d563fa6b3354b7a70','{"digest": "3adf955ea7176241b18245d9c0dd287b", "at": "2026-01-01T00:01:42.860039Z"}','2026-04-01 00:01:44.146330');
INSERT INTO "ci_facts" VALUES(4294967297,'thread:8c98d396d4e298913f14ad3186e933dc','{"digest": "5145c47d398ac3b937809f75f05ec51b", "at": "2026-01-01T00:01:34.120537Z"}','2026-04-01 00:01:38.226440');
INSERT INTO "ci_facts" VALUES(4294967297,'thread:3912a1d67a34110e64fafba35d047a5c','{"digest": "7144d48044567e2d7d3001869e9ba44c", "at": "2026-01-01T00:01:35.726961Z"}','2026-04-01 00:01:37.418155');
INSERT INTO "ci_facts" VALUES(4294967297,'checked:0555debc8a6534944b0c566bdb92c2b7','{"report": ":fbc0148be09ad583cb7ba3fe5565a6c4", "activity": ":d5d59ff82e4461dc65d3b3f4069c590e"}','2026-04-01 00:00:37.507741');
INSERT INTO "ci_facts" VALUES(4294967297,'thread:0555debc8a6534944b0c566bdb92c2b7','{"digest": "2cd4797defd47e4dd481155c7ea614bd", "at": "2026-01-01T00:01:37.490434Z"}','2026-04-01 00:01:41.174383');
INSERT INTO "ci_facts" VALUES(4294967297,'checked:6fd93f706bb5fdabca59b7e431f58259','{"report": ":f3bcf302eacab3d18dbf3fc8c3bc33c4", "activity": ":0fe726b74817a92eb713157550b2b8e9"}','2026-04-01 00:01:42.833810');
INSERT INTO "ci_facts" VALUES(4294967297,'thread:6fd93f706bb5fdabca59b7e431f58259','{"digest": "90cb5aae187ba54ed5ef6003d496ac5d", "at": "2026-01-01T00:01:42.727879Z"}','2026-04-01 00:01:43.002307');
CREATE TABLE ci_job_keys (
	id INTEGER NOT NULL, 
	repo_id BIGINT NOT NULL, 
	pipeline TEXT NOT NULL, 
	name TEXT NOT NULL, 
	summary TEXT, 
	changes INTEGER DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_ci_job_keys PRIMARY KEY (id), 
	CONSTRAINT uq_ci_job_keys_repo_id_pipeline_name UNIQUE (repo_id, pipeline, name)
);
INSERT INTO "ci_job_keys" VALUES(1,4294967297,'.github/workflows/ci.yml','tests','{"last_run_at": "2026-01-01T00:00:31Z", "triggers": ["push"]}',0);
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
	steps JSON, 
	script TEXT, 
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
	layout JSON, 
	CONSTRAINT pk_ci_jobs PRIMARY KEY (id), 
	CONSTRAINT uq_ci_jobs_build_id_external_id UNIQUE (build_id, external_id)
);
INSERT INTO "ci_jobs" VALUES(1,4294967297,1,1,'4294967306','passed','http://127.0.0.1:44283/acme/shop/actions/runs/4294967305/job/4294967306',1,0,1,'2026-01-01 00:00:05.000000',NULL,'[["Run tests", "passed"]]',NULL,'read',NULL,NULL,NULL,NULL,'2026-01-01 00:00:07.025509','{"passed": 6, "failed": 0, "skipped": 0, "xfailed": 0, "deselected": 0, "repeated": 0}',1,1,0,'{"steps": [{}, {"command": "tests"}], "places": [{"step": 1, "counts": {"passed": 6}}]}');
INSERT INTO "ci_jobs" VALUES(2,4294967297,2,1,'4294967309','failed','http://127.0.0.1:44283/acme/shop/actions/runs/4294967308/job/4294967309',1,0,1,'2026-01-01 00:00:08.000000',NULL,'[["Run tests", "failed"]]',NULL,'read',NULL,NULL,NULL,NULL,'2026-01-01 00:00:05.727745','{"passed": 0, "failed": 6, "skipped": 0, "xfailed": 0, "deselected": 0, "repeated": 0}',1,1,0,'{"steps": [{}, {"command": "tests", "failed": true}], "places": [{"step": 1, "counts": {"failed": 6}, "failed": true}]}');
INSERT INTO "ci_jobs" VALUES(3,4294967297,3,1,'4294967346','passed','http://127.0.0.1:44283/acme/shop/actions/runs/4294967345/job/4294967346',1,0,1,'2026-01-01 00:00:28.000000',NULL,'[["Run tests", "passed"]]',NULL,'read',NULL,NULL,NULL,NULL,'2026-01-01 00:00:06.993195','{"passed": 4, "failed": 0, "skipped": 0, "xfailed": 0, "deselected": 0, "repeated": 0}',1,1,0,'{"steps": [{}, {"command": "tests"}], "places": [{"step": 1, "counts": {"passed": 4}}]}');
INSERT INTO "ci_jobs" VALUES(4,4294967297,4,1,'4294967350','passed','http://127.0.0.1:44283/acme/shop/actions/runs/4294967349/job/4294967350',1,0,1,'2026-01-01 00:00:31.000000',NULL,'[["Run tests", "passed"]]',NULL,'read',NULL,NULL,NULL,NULL,'2026-01-01 00:00:06.951423','{"passed": 4, "failed": 0, "skipped": 0, "xfailed": 0, "deselected": 0, "repeated": 0}',1,1,0,'{"steps": [{}, {"command": "tests"}], "places": [{"step": 1, "counts": {"passed": 4}}]}');
CREATE TABLE ci_outcomes (
	test_id BIGINT NOT NULL, 
	job_id BIGINT NOT NULL, 
	repo_id BIGINT NOT NULL, 
	outcome SMALLINT NOT NULL, 
	executions TEXT, 
	CONSTRAINT pk_ci_outcomes PRIMARY KEY (test_id, job_id)
)
 WITHOUT ROWID

;
INSERT INTO "ci_outcomes" VALUES(1,1,4294967297,0,'0');
INSERT INTO "ci_outcomes" VALUES(1,2,4294967297,5,'0');
INSERT INTO "ci_outcomes" VALUES(2,1,4294967297,0,'0');
INSERT INTO "ci_outcomes" VALUES(2,2,4294967297,5,'0');
INSERT INTO "ci_outcomes" VALUES(2,3,4294967297,0,'0');
INSERT INTO "ci_outcomes" VALUES(2,4,4294967297,0,'0');
INSERT INTO "ci_outcomes" VALUES(3,1,4294967297,0,'0');
INSERT INTO "ci_outcomes" VALUES(3,2,4294967297,5,'0');
INSERT INTO "ci_outcomes" VALUES(3,3,4294967297,0,'0');
INSERT INTO "ci_outcomes" VALUES(3,4,4294967297,0,'0');
INSERT INTO "ci_outcomes" VALUES(4,1,4294967297,0,'0');
INSERT INTO "ci_outcomes" VALUES(4,2,4294967297,5,'0');
INSERT INTO "ci_outcomes" VALUES(4,3,4294967297,0,'0');
INSERT INTO "ci_outcomes" VALUES(4,4,4294967297,0,'0');
INSERT INTO "ci_outcomes" VALUES(5,1,4294967297,0,'0');
INSERT INTO "ci_outcomes" VALUES(5,2,4294967297,5,'0');
INSERT INTO "ci_outcomes" VALUES(5,3,4294967297,0,'0');
INSERT INTO "ci_outcomes" VALUES(5,4,4294967297,0,'0');
INSERT INTO "ci_outcomes" VALUES(6,1,4294967297,0,'0');
INSERT INTO "ci_outcomes" VALUES(6,2,4294967297,5,'0');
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
INSERT INTO "command_ledger" VALUES(4294967297,7,4294967341,'maintainer',3,NULL,'2026-01-01 00:00:10.495113',0);
INSERT INTO "command_ledger" VALUES(4294967297,10,4294967332,NULL,NULL,NULL,NULL,0);
INSERT INTO "command_ledger" VALUES(4294967297,5,4294967339,'maintainer',3,NULL,'2026-01-01 00:00:24.584440',0);
INSERT INTO "command_ledger" VALUES(4294967297,3,4294967335,'maintainer',3,NULL,'2026-01-01 00:00:19.643790',0);
INSERT INTO "command_ledger" VALUES(4294967297,6,4294967340,'maintainer',3,NULL,'2026-01-01 00:00:12.477026',0);
INSERT INTO "command_ledger" VALUES(4294967297,4,4294967337,'maintainer',3,NULL,'2026-01-01 00:00:32.579338',0);
CREATE TABLE command_states (
	repo_id BIGINT NOT NULL, 
	number BIGINT NOT NULL, 
	state JSON NOT NULL, 
	CONSTRAINT pk_command_states PRIMARY KEY (repo_id, number)
);
INSERT INTO "command_states" VALUES(4294967297,7,'{"overrides": {"tracked_tests": [], "untracked_tests": [], "tracked_jobs": [], "untracked_jobs": [], "suspects": [], "not_suspects": [], "fixed_by": null, "flaky": {"value": true, "by": "maintainer"}, "hold": null, "lifted": [], "duplicate_of": null, "not_duplicates": [], "inherited": []}, "hold_given": null, "flaky_given": {"at": "2026-01-01T00:00:25Z", "last_event_id": 4294967325}, "to_wake": [], "comments_read": 2, "listed_at": "2026-01-01T00:01:14Z"}');
INSERT INTO "command_states" VALUES(4294967297,1,'{"overrides": {"tracked_tests": [], "untracked_tests": [], "tracked_jobs": [], "untracked_jobs": [], "suspects": [], "not_suspects": [], "fixed_by": null, "flaky": null, "hold": null, "lifted": [], "duplicate_of": null, "not_duplicates": [], "inherited": []}, "hold_given": null, "flaky_given": null, "to_wake": [], "comments_read": 1, "listed_at": "2026-01-01T00:01:20Z"}');
INSERT INTO "command_states" VALUES(4294967297,8,'{"overrides": {"tracked_tests": [], "untracked_tests": [], "tracked_jobs": [], "untracked_jobs": [], "suspects": [], "not_suspects": [], "fixed_by": null, "flaky": null, "hold": null, "lifted": [], "duplicate_of": null, "not_duplicates": [], "inherited": []}, "hold_given": null, "flaky_given": null, "to_wake": [], "comments_read": 2, "listed_at": "2026-01-01T00:01:02Z"}');
INSERT INTO "command_states" VALUES(4294967297,10,'{"overrides": {"tracked_tests": [], "untracked_tests": [], "tracked_jobs": [], "untracked_jobs": [], "suspects": [], "not_suspects": [], "fixed_by": null, "flaky": null, "hold": null, "lifted": [], "duplicate_of": null, "not_duplicates": [], "inherited": []}, "hold_given": null, "flaky_given": null, "to_wake": [], "comments_read": 2, "listed_at": "2026-01-01T00:01:04Z"}');
INSERT INTO "command_states" VALUES(4294967297,5,'{"overrides": {"tracked_tests": [], "untracked_tests": [], "tracked_jobs": [], "untracked_jobs": [], "suspects": [], "not_suspects": [], "fixed_by": null, "flaky": null, "hold": {"value": true, "by": "maintainer"}, "lifted": [], "duplicate_of": null, "not_duplicates": [], "inherited": []}, "hold_given": {"at": "2026-01-01T00:00:23Z", "last_event_id": 4294967321}, "flaky_given": null, "to_wake": [], "comments_read": 2, "listed_at": "2026-01-01T00:01:00Z"}');
INSERT INTO "command_states" VALUES(4294967297,3,'{"overrides": {"tracked_tests": [], "untracked_tests": [], "tracked_jobs": [], "untracked_jobs": [], "suspects": [], "not_suspects": [], "fixed_by": null, "flaky": null, "hold": null, "lifted": [], "duplicate_of": null, "not_duplicates": [], "inherited": []}, "hold_given": null, "flaky_given": null, "to_wake": [], "comments_read": 2, "listed_at": "2026-01-01T00:01:21Z"}');
INSERT INTO "command_states" VALUES(4294967297,6,'{"overrides": {"tracked_tests": [{"value": {"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "scope": null, "case": null, "runner": "pytest"}, "by": "maintainer"}], "untracked_tests": [], "tracked_jobs": [], "untracked_jobs": [], "suspects": [], "not_suspects": [], "fixed_by": null, "flaky": null, "hold": null, "lifted": [], "duplicate_of": null, "not_duplicates": [], "inherited": []}, "hold_given": null, "flaky_given": null, "to_wake": [], "comments_read": 2, "listed_at": "2026-01-01T00:01:13Z"}');
INSERT INTO "command_states" VALUES(4294967297,4,'{"overrides": {"tracked_tests": [], "untracked_tests": [], "tracked_jobs": [], "untracked_jobs": [], "suspects": [], "not_suspects": [], "fixed_by": null, "flaky": null, "hold": null, "lifted": [], "duplicate_of": null, "not_duplicates": [], "inherited": []}, "hold_given": null, "flaky_given": null, "to_wake": [], "comments_read": 2, "listed_at": "2026-01-01T00:00:55Z"}');
INSERT INTO "command_states" VALUES(4294967297,2,'{"overrides": {"tracked_tests": [], "untracked_tests": [], "tracked_jobs": [], "untracked_jobs": [], "suspects": [], "not_suspects": [], "fixed_by": null, "flaky": null, "hold": null, "lifted": [], "duplicate_of": null, "not_duplicates": [], "inherited": []}, "hold_given": null, "flaky_given": null, "to_wake": [], "comments_read": 1, "listed_at": "2026-01-01T00:01:16Z"}');
INSERT INTO "command_states" VALUES(4294967297,9,'{"overrides": {"tracked_tests": [], "untracked_tests": [], "tracked_jobs": [], "untracked_jobs": [], "suspects": [], "not_suspects": [], "fixed_by": null, "flaky": null, "hold": null, "lifted": [], "duplicate_of": null, "not_duplicates": [], "inherited": []}, "hold_given": null, "flaky_given": null, "to_wake": [], "comments_read": 0, "listed_at": "2026-01-01T00:00:18Z"}');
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
INSERT INTO "decisions" VALUES(1,4294967297,7,'2026-01-01 00:00:10.495113','labels','Added `flaky`. Added `sheriff:verifying`.');
INSERT INTO "decisions" VALUES(2,4294967297,7,'2026-01-01 00:00:10.495113','cause','**`FeeError: the fee is wrong`**
in `fee`, [`shop/cart.py:21`](http://127.0.0.1:44283/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21)');
INSERT INTO "decisions" VALUES(3,4294967297,7,'2026-01-01 00:00:10.495113','suspects','**No suspect** among 3 commits up to the [first failure](http://127.0.0.1:44283/acme/shop/commits/a1bdf1714766ab5cdff9a405b316fc316616d3d4). The evidence is too weak to single one out. The test is flaky, so this range reaches further back and is uncertain.');
INSERT INTO "decisions" VALUES(4,4294967297,7,'2026-01-01 00:00:10.495113','status','**Closes after 10 passes on main:** 2 so far ([eb769d6](http://127.0.0.1:44283/acme/shop/actions/runs/4294967345/job/4294967346), [8a51a29](http://127.0.0.1:44283/acme/shop/actions/runs/4294967349/job/4294967350)). It counts as flaky because it is marked as flaky, so it needs a long streak.');
INSERT INTO "decisions" VALUES(5,4294967297,7,'2026-01-01 00:00:10.495113','overrides','**Overrides:**
- `maintainer` marked this as flaky.');
INSERT INTO "decisions" VALUES(6,4294967297,6,'2026-01-01 00:00:12.477026','cause','**`TipError: the tip is wrong`**
in `tip`, [`shop/cart.py:21`](http://127.0.0.1:44283/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21)');
INSERT INTO "decisions" VALUES(7,4294967297,6,'2026-01-01 00:00:12.477026','suspects','**Suspects**, of 1 commit between the [last pass and first failure](http://127.0.0.1:44283/acme/shop/compare/0326c858f18669a9f078215c5089621ac223f08a...a1bdf1714766ab5cdff9a405b316fc316616d3d4):
1. [`a1bdf17`](http://127.0.0.1:44283/acme/shop/commit/a1bdf1714766ab5cdff9a405b316fc316616d3d4) `Break the cart`: **confirmed**. The test fails on this commit and passes on its parent.');
INSERT INTO "decisions" VALUES(8,4294967297,6,'2026-01-01 00:00:12.477026','status','**Closes after 2 passes of each on main:** none so far.
- The latest log lists what ran, and `tests/test_cart.py::test_total` in `tests` is not among it.');
INSERT INTO "decisions" VALUES(9,4294967297,6,'2026-01-01 00:00:12.477026','overrides','**Overrides:**
- `maintainer` added `tests/test_cart.py::test_total`.');
INSERT INTO "decisions" VALUES(10,4294967297,1,'2026-01-01 00:00:19.306572','cause','**`TotalError: the total is wrong`**
in `total`, [`shop/cart.py:21`](http://127.0.0.1:44283/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21)');
INSERT INTO "decisions" VALUES(11,4294967297,1,'2026-01-01 00:00:19.306572','duplicates','**Related:** #10 (only some of the errors are the same).');
INSERT INTO "decisions" VALUES(12,4294967297,1,'2026-01-01 00:00:19.306572','suspects','**Suspects**, of 1 commit between the [last pass and first failure](http://127.0.0.1:44283/acme/shop/compare/0326c858f18669a9f078215c5089621ac223f08a...a1bdf1714766ab5cdff9a405b316fc316616d3d4):
1. [`a1bdf17`](http://127.0.0.1:44283/acme/shop/commit/a1bdf1714766ab5cdff9a405b316fc316616d3d4) `Break the cart`: **confirmed**. The test fails on this commit and passes on its parent.');
INSERT INTO "decisions" VALUES(13,4294967297,1,'2026-01-01 00:00:19.306572','status','**Closes after 2 passes on main:** none so far.
- The latest log lists what ran, and `tests/test_cart.py::test_total` in `tests` is not among it.');
INSERT INTO "decisions" VALUES(14,4294967297,1,'2026-01-01 00:00:19.306572','overrides','**Overrides:**
- `maintainer` said that issue 3 is not the same.
- `maintainer` closed #4 as a duplicate, so its tests count here.');
INSERT INTO "decisions" VALUES(15,4294967297,3,'2026-01-01 00:00:19.643790','cause','**`TotalError: the total is wrong`**
in `total`, [`shop/cart.py:21`](http://127.0.0.1:44283/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21)');
INSERT INTO "decisions" VALUES(16,4294967297,3,'2026-01-01 00:00:19.643790','duplicates','**Related:** #10 (only some of the errors are the same).');
INSERT INTO "decisions" VALUES(17,4294967297,3,'2026-01-01 00:00:19.643790','suspects','**Suspects**, of 1 commit between the [last pass and first failure](http://127.0.0.1:44283/acme/shop/compare/0326c858f18669a9f078215c5089621ac223f08a...a1bdf1714766ab5cdff9a405b316fc316616d3d4):
1. [`a1bdf17`](http://127.0.0.1:44283/acme/shop/commit/a1bdf1714766ab5cdff9a405b316fc316616d3d4) `Break the cart`: **confirmed**. The test fails on this commit and passes on its parent.');
INSERT INTO "decisions" VALUES(18,4294967297,3,'2026-01-01 00:00:19.643790','status','**Closes after 2 passes on main:** none so far.
- The latest log lists what ran, and `tests/test_cart.py::test_total` in `tests` is not among it.');
INSERT INTO "decisions" VALUES(19,4294967297,3,'2026-01-01 00:00:19.643790','overrides','**Overrides:**
- `maintainer` said that issue 1 is not the same.');
INSERT INTO "decisions" VALUES(20,4294967297,4,'2026-01-01 00:00:19.276298','labels','Added `possible-duplicate`.');
INSERT INTO "decisions" VALUES(21,4294967297,4,'2026-01-01 00:00:19.276298','cause','**`TotalError: the total is wrong`**
in `total`, [`shop/cart.py:21`](http://127.0.0.1:44283/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21)');
INSERT INTO "decisions" VALUES(22,4294967297,4,'2026-01-01 00:00:19.276298','duplicates','**Same signature:** #1, #3. **Related:** #10 (only some of the errors are the same).');
INSERT INTO "decisions" VALUES(23,4294967297,4,'2026-01-01 00:00:19.276298','suspects','**Suspects**, of 1 commit between the [last pass and first failure](http://127.0.0.1:44283/acme/shop/compare/0326c858f18669a9f078215c5089621ac223f08a...a1bdf1714766ab5cdff9a405b316fc316616d3d4):
1. [`a1bdf17`](http://127.0.0.1:44283/acme/shop/commit/a1bdf1714766ab5cdff9a405b316fc316616d3d4) `Break the cart`: **confirmed**. The test fails on this commit and passes on its parent.');
INSERT INTO "decisions" VALUES(24,4294967297,4,'2026-01-01 00:00:19.276298','status','**Closes after 2 passes on main:** none so far.
- The latest log lists what ran, and `tests/test_cart.py::test_total` in `tests` is not among it.');
INSERT INTO "decisions" VALUES(25,4294967297,4,'2026-01-01 00:00:19.276298','overrides','**Overrides:**
- `maintainer` closed this in favour of #1.');
INSERT INTO "decisions" VALUES(26,4294967297,4,'2026-01-01 00:00:19.276298','state','**Closed as a duplicate,** on command.');
INSERT INTO "decisions" VALUES(27,4294967297,5,'2026-01-01 00:00:24.584440','cause','**`TaxError: the tax is wrong`**
in `tax`, [`shop/cart.py:21`](http://127.0.0.1:44283/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21)');
INSERT INTO "decisions" VALUES(28,4294967297,5,'2026-01-01 00:00:24.584440','duplicates','**Related:** #10 (only some of the errors are the same).');
INSERT INTO "decisions" VALUES(29,4294967297,5,'2026-01-01 00:00:24.584440','suspects','**Suspects**, of 1 commit between the [last pass and first failure](http://127.0.0.1:44283/acme/shop/compare/0326c858f18669a9f078215c5089621ac223f08a...a1bdf1714766ab5cdff9a405b316fc316616d3d4):
1. [`a1bdf17`](http://127.0.0.1:44283/acme/shop/commit/a1bdf1714766ab5cdff9a405b316fc316616d3d4) `Break the cart`: **confirmed**. The test fails on this commit and passes on its parent.');
INSERT INTO "decisions" VALUES(30,4294967297,5,'2026-01-01 00:00:24.584440','status','**Stays open.** It is on hold. Comment `/sheriff unhold` to let it close. Passes on main: 2 of 2 ([eb769d6](http://127.0.0.1:44283/acme/shop/actions/runs/4294967345/job/4294967346), [8a51a29](http://127.0.0.1:44283/acme/shop/actions/runs/4294967349/job/4294967350)).');
INSERT INTO "decisions" VALUES(31,4294967297,5,'2026-01-01 00:00:24.584440','overrides','**Overrides:**
- `maintainer` put this on hold.');
INSERT INTO "decisions" VALUES(32,4294967297,8,'2026-01-01 00:00:23.302412','cause','**`LockError: the lock is wrong`**
in `lock`, [`shop/cart.py:21`](http://127.0.0.1:44283/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21)');
INSERT INTO "decisions" VALUES(33,4294967297,8,'2026-01-01 00:00:23.302412','duplicates','**Related:** #10 (only some of the errors are the same).');
INSERT INTO "decisions" VALUES(34,4294967297,8,'2026-01-01 00:00:23.302412','suspects','**Suspects**, of 1 commit between the [last pass and first failure](http://127.0.0.1:44283/acme/shop/compare/0326c858f18669a9f078215c5089621ac223f08a...a1bdf1714766ab5cdff9a405b316fc316616d3d4):
1. [`a1bdf17`](http://127.0.0.1:44283/acme/shop/commit/a1bdf1714766ab5cdff9a405b316fc316616d3d4) `Break the cart`: **confirmed**. The test fails on this commit and passes on its parent.');
INSERT INTO "decisions" VALUES(35,4294967297,8,'2026-01-01 00:00:23.302412','status','**Passing on main:** 2 passes ([eb769d6](http://127.0.0.1:44283/acme/shop/actions/runs/4294967345/job/4294967346), [8a51a29](http://127.0.0.1:44283/acme/shop/actions/runs/4294967349/job/4294967350)).');
INSERT INTO "decisions" VALUES(36,4294967297,10,'2026-01-01 00:00:26.249750','cause','**`TotalError: the total is wrong`**
in `total`, [`shop/cart.py:21`](http://127.0.0.1:44283/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21), fails `test_total`, read from [the log](http://127.0.0.1:44283/acme/shop/actions/runs/4294967308/job/4294967309)

**Also failing:**
- `TaxError: the tax is wrong` in `tax`, [`shop/cart.py:21`](http://127.0.0.1:44283/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21), fails `test_tax`
- `TipError: the tip is wrong` in `tip`, [`shop/cart.py:21`](http://127.0.0.1:44283/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21), fails `test_tip`
- `FeeError: the fee is wrong` in `fee`, [`shop/cart.py:21`](http://127.0.0.1:44283/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21), fails `test_fee`
- `LockError: the lock is wrong` in `lock`, [`shop/cart.py:21`](http://127.0.0.1:44283/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21), fails `test_lock`
- … and 1 more');
INSERT INTO "decisions" VALUES(37,4294967297,10,'2026-01-01 00:00:26.249750','duplicates','**Related:** #1 (only some of the errors are the same), #3 (only some of the errors are the same), #4 (only some of the errors are the same), #5 (only some of the errors are the same), #6 (only some of the errors are the same), #7 (only some of the errors are the same).');
INSERT INTO "decisions" VALUES(38,4294967297,10,'2026-01-01 00:00:26.249750','suspects','**Suspects**, of 1 commit between the [last pass and first failure](http://127.0.0.1:44283/acme/shop/compare/0326c858f18669a9f078215c5089621ac223f08a...a1bdf1714766ab5cdff9a405b316fc316616d3d4):
1. [`a1bdf17`](http://127.0.0.1:44283/acme/shop/commit/a1bdf1714766ab5cdff9a405b316fc316616d3d4) `Break the cart`: **confirmed**. The test fails on this commit and passes on its parent.');
INSERT INTO "decisions" VALUES(39,4294967297,10,'2026-01-01 00:00:26.249750','status','**Closes after 2 passes of each on main:** none so far.
- The latest log lists what ran, and `tests/test_cart.py::test_total` in `tests` is not among it.
- The latest log lists what ran, and `tests/test_cart.py::test_rate` in `tests` is not among it.');
INSERT INTO "decisions" VALUES(40,4294967297,8,'2026-01-01 00:00:23.302412','state','**Closing: this passes on main.**
- Passed on [eb769d6](http://127.0.0.1:44283/acme/shop/actions/runs/4294967345/job/4294967346), [8a51a29](http://127.0.0.1:44283/acme/shop/actions/runs/4294967349/job/4294967350), after last failing on [a1bdf17](http://127.0.0.1:44283/acme/shop/actions/runs/4294967308/job/4294967309): `tests/test_cart.py::test_lock` in `tests`

If this is wrong, reopen it: it then stays open until it has failed again.');
INSERT INTO "decisions" VALUES(41,4294967297,1,'2026-01-01 00:00:35.372793','duplicates','**Related:** #10 (only some of the errors are the same). **Seen before:** #4 (closed as a duplicate, 2026-01-01).');
INSERT INTO "decisions" VALUES(42,4294967297,6,'2026-01-01 00:00:39.530355','duplicates','**Related:** #10 (only some of the errors are the same).');
INSERT INTO "decisions" VALUES(43,4294967297,7,'2026-01-01 00:00:39.653842','duplicates','**Related:** #10 (only some of the errors are the same).');
INSERT INTO "decisions" VALUES(44,4294967297,3,'2026-01-01 00:00:39.734688','duplicates','**Related:** #10 (only some of the errors are the same). **Seen before:** #4 (closed as a duplicate, 2026-01-01).');
INSERT INTO "decisions" VALUES(45,4294967297,2,'2026-01-01 00:00:39.488988','labels','Added `possible-duplicate`.');
INSERT INTO "decisions" VALUES(46,4294967297,2,'2026-01-01 00:00:39.488988','cause','**`TotalError: the total is wrong`**
in `total`, [`shop/cart.py:21`](http://127.0.0.1:44283/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21)');
INSERT INTO "decisions" VALUES(47,4294967297,2,'2026-01-01 00:00:39.488988','duplicates','**Same signature:** #1, #3. **Related:** #10 (only some of the errors are the same). **Seen before:** #4 (closed as a duplicate, 2026-01-01).');
INSERT INTO "decisions" VALUES(48,4294967297,2,'2026-01-01 00:00:39.488988','suspects','**Suspects**, of 1 commit between the [last pass and first failure](http://127.0.0.1:44283/acme/shop/compare/0326c858f18669a9f078215c5089621ac223f08a...a1bdf1714766ab5cdff9a405b316fc316616d3d4):
1. [`a1bdf17`](http://127.0.0.1:44283/acme/shop/commit/a1bdf1714766ab5cdff9a405b316fc316616d3d4) `Break the cart`: **confirmed**. The test fails on this commit and passes on its parent.');
INSERT INTO "decisions" VALUES(49,4294967297,2,'2026-01-01 00:00:39.488988','status','**Closes after 2 passes on main:** none so far.
- The latest log lists what ran, and `tests/test_cart.py::test_total` in `tests` is not among it.');
INSERT INTO "decisions" VALUES(50,4294967297,1,'2026-01-01 00:00:46.840327','duplicates','**Same signature:** #2. **Related:** #10 (only some of the errors are the same). **Seen before:** #4 (closed as a duplicate, 2026-01-01).');
INSERT INTO "decisions" VALUES(51,4294967297,10,'2026-01-01 00:00:46.987669','duplicates','**Related:** #1 (only some of the errors are the same), #2 (only some of the errors are the same), #3 (only some of the errors are the same), #5 (only some of the errors are the same), #6 (only some of the errors are the same), #7 (only some of the errors are the same).');
INSERT INTO "decisions" VALUES(52,4294967297,3,'2026-01-01 00:00:48.449087','labels','Added `possible-duplicate`.');
INSERT INTO "decisions" VALUES(53,4294967297,3,'2026-01-01 00:00:48.449087','duplicates','**Same signature:** #2. **Related:** #10 (only some of the errors are the same). **Seen before:** #4 (closed as a duplicate, 2026-01-01).');
CREATE TABLE deliveries (
	id TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	stored_at DATETIME NOT NULL, 
	CONSTRAINT pk_deliveries PRIMARY KEY (id, digest)
);
INSERT INTO "deliveries" VALUES('81146b05-11af-4ba4-af86-a0df28f0992f','2e2b24888b97b8207b16641ed5e49d9e','2026-12-31 18:29:28.393405');
INSERT INTO "deliveries" VALUES('81146b05-11af-4ba4-af86-a0df28f0992f','237cdf5143515eef5156766af9c2d3b6','2026-12-31 18:29:28.393684');
INSERT INTO "deliveries" VALUES('e7e01190-8a31-4b92-ac38-2ffbaa13df10','e2568b5d34d49826ae093d469ce92478','2026-12-31 18:29:28.509403');
INSERT INTO "deliveries" VALUES('79249379-8292-4b5e-ba24-960f89e28af7','d324845570caa1f2bf0f4410dec6552e','2026-12-31 18:29:28.622456');
INSERT INTO "deliveries" VALUES('e1f56e94-eae8-4459-95d4-bca332c1b3d9','e2568b5d34d49826ae093d469ce92478','2026-12-31 18:29:28.708709');
INSERT INTO "deliveries" VALUES('0f25b801-60d7-45a9-bf51-87ab269dc1ce','89c5c56fb642a9acb2c885262774ab2f','2026-12-31 18:29:28.880592');
INSERT INTO "deliveries" VALUES('cf1d9188-91b9-4ccc-991f-2467a2ecc993','b057d53e74696cb377f5d7fae1122d5f','2026-12-31 18:29:29.093858');
INSERT INTO "deliveries" VALUES('03539910-66bb-459a-b74f-56672dc695a8','b057d53e74696cb377f5d7fae1122d5f','2026-12-31 18:29:29.301201');
INSERT INTO "deliveries" VALUES('111b74d0-1212-4b6c-a173-d5b080a889ac','9af0518911f1e1badf130b78e4cc3fce','2026-12-31 18:29:29.705863');
INSERT INTO "deliveries" VALUES('89bdc0bd-1bc7-4488-b543-2bc364b1950f','9af0518911f1e1badf130b78e4cc3fce','2026-12-31 18:29:29.840734');
INSERT INTO "deliveries" VALUES('4fe2dc8a-09cf-4d73-a372-69ca3304e3cf','0aca8f6bd06053dc0dc007a2db639ea7','2026-12-31 18:29:30.005937');
INSERT INTO "deliveries" VALUES('664f7230-80f3-41f1-afc1-4c48f24a8c9b','0aca8f6bd06053dc0dc007a2db639ea7','2026-12-31 18:29:30.625554');
INSERT INTO "deliveries" VALUES('2ee1e13a-cbe8-4de4-9a93-87d1e7bd23dc','f14d8f9bdcd7b21e060937c980a88f63','2026-12-31 18:29:31.002886');
INSERT INTO "deliveries" VALUES('92f9bd29-63a0-4110-a5b7-b34d02b1ae24','f14d8f9bdcd7b21e060937c980a88f63','2026-12-31 18:29:31.136033');
INSERT INTO "deliveries" VALUES('ab4d3f51-b3fa-4283-af30-27ff38489028','fdceba1f4867adaf7924eef05b750ef5','2026-12-31 18:29:31.609381');
INSERT INTO "deliveries" VALUES('4189c631-d702-4875-b51c-5f05f122b889','fdceba1f4867adaf7924eef05b750ef5','2026-12-31 18:29:31.748731');
INSERT INTO "deliveries" VALUES('80505039-fe06-41b6-a82e-e5fe532a406a','6ddb3b36d361b7300401ef19e05c6f52','2026-12-31 18:29:32.622273');
INSERT INTO "deliveries" VALUES('9203b801-74aa-4b39-9a27-2f5e4328337a','6ddb3b36d361b7300401ef19e05c6f52','2026-12-31 18:29:33.299623');
INSERT INTO "deliveries" VALUES('f352f537-9436-4d6a-b1d3-8e8634cb2d58','2fda815d8361c478225c711b9d194a17','2026-12-31 18:29:33.539760');
INSERT INTO "deliveries" VALUES('3a9a8c58-03e2-4eb4-bd40-3f4e63f4f9fa','2fda815d8361c478225c711b9d194a17','2026-12-31 18:29:34.065870');
INSERT INTO "deliveries" VALUES('fd109609-bc23-4c76-aca1-290199edd680','38fa4397d3937c6a183e122769381a27','2026-12-31 18:29:34.748401');
INSERT INTO "deliveries" VALUES('2c2ecdaa-bf21-4417-9ed2-5dcbc70afac5','38fa4397d3937c6a183e122769381a27','2026-12-31 18:29:35.211415');
INSERT INTO "deliveries" VALUES('5aa73129-07f3-4136-b430-f7401df6e241','524a6800cd5ba41f0936a9564690dc15','2026-12-31 18:29:35.607225');
INSERT INTO "deliveries" VALUES('cfe080bc-7a1a-457a-a83b-ca49a611de88','524a6800cd5ba41f0936a9564690dc15','2026-12-31 18:29:36.206898');
INSERT INTO "deliveries" VALUES('896360b5-f3dc-464d-8cd3-25b013092302','98a0006c36944da55a29818a4cbba5d1','2026-12-31 18:29:36.486885');
INSERT INTO "deliveries" VALUES('7d884d8e-72b2-4a06-8910-d7fbe6ef4df4','98a0006c36944da55a29818a4cbba5d1','2026-12-31 18:29:36.680010');
INSERT INTO "deliveries" VALUES('873342e9-bf02-4240-b3a5-cf33b15947ed','98a0006c36944da55a29818a4cbba5d1','2026-12-31 18:29:36.910446');
INSERT INTO "deliveries" VALUES('da9cfceb-ceb5-4117-ae30-fe9c9a1837c5','0aca8f6bd06053dc0dc007a2db639ea7','2026-12-31 18:29:37.100720');
INSERT INTO "deliveries" VALUES('24941b5a-68f5-4ba8-874c-ef5886dd3428','f14d8f9bdcd7b21e060937c980a88f63','2026-12-31 18:29:38.757883');
INSERT INTO "deliveries" VALUES('49fbef3b-538e-4490-a13d-e2c51895be13','fdceba1f4867adaf7924eef05b750ef5','2026-12-31 18:29:39.378839');
INSERT INTO "deliveries" VALUES('2b2a7d18-7e13-43cd-81a9-6c3cd06b0e7e','6ddb3b36d361b7300401ef19e05c6f52','2026-12-31 18:29:40.033013');
INSERT INTO "deliveries" VALUES('3c4ad86a-d8d5-4d01-9574-0e87965f72f2','2fda815d8361c478225c711b9d194a17','2026-12-31 18:29:41.109739');
INSERT INTO "deliveries" VALUES('d4360ffa-b3e9-4f39-9307-07f4af13bbc5','524a6800cd5ba41f0936a9564690dc15','2026-12-31 18:29:41.426164');
INSERT INTO "deliveries" VALUES('9be54835-e2d4-4b27-8e00-9fb9c9234e2d','e2568b5d34d49826ae093d469ce92478','2026-12-31 18:29:41.956522');
INSERT INTO "deliveries" VALUES('fc3749bd-9012-44d1-a6ea-6645e11a4c0f','348dc38dba126d77784e8119c387dcdf','2026-12-31 18:29:42.495529');
INSERT INTO "deliveries" VALUES('ce106cc9-d3bb-4bbb-9b08-017b432e05f8','e2568b5d34d49826ae093d469ce92478','2026-12-31 18:29:42.823285');
INSERT INTO "deliveries" VALUES('7ecdf376-5e9a-42db-a0de-73f6e0d4ae8f','d823942bea8bb6577401867d412ca333','2026-12-31 18:29:43.448096');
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
INSERT INTO "duplicate_marks" VALUES(4294967297,4,1,4294967311,'maintainer','2026-01-01 00:00:22.000000',4294967319,'{"tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "scope": null, "case": null, "runner": "pytest"}], "jobs": [], "seen_in": [], "needed_in": [], "guessed_in": []}');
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
CREATE TABLE edit_turns (
	installation_id BIGINT NOT NULL, 
	repo_id BIGINT NOT NULL, 
	number BIGINT NOT NULL, 
	at DOUBLE NOT NULL, 
	used BOOLEAN NOT NULL, 
	CONSTRAINT pk_edit_turns PRIMARY KEY (installation_id, repo_id, number)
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
INSERT INTO "issue_keys" VALUES(4294967297,1,'e:e0d249357bb20626',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,1,'f:4aca7ab017238a88',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,1,'t:428b1a2c5f555d50',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,3,'e:e0d249357bb20626',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,3,'f:4aca7ab017238a88',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,3,'t:428b1a2c5f555d50',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,6,'e:3c641f8ec2a71aea',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,6,'f:4aca7ab017238a88',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,6,'t:6fcecd5ee5957ce7',NULL);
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
INSERT INTO "issue_keys" VALUES(4294967297,5,'e:1e1d88b4b7831c1e',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,5,'f:4aca7ab017238a88',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,5,'t:0b5bfc871ecccbb0',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,2,'e:e0d249357bb20626',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,2,'f:4aca7ab017238a88',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,2,'t:428b1a2c5f555d50',NULL);
INSERT INTO "issue_keys" VALUES(4294967297,4,'e:e0d249357bb20626','2026-01-01 00:00:59.000000');
INSERT INTO "issue_keys" VALUES(4294967297,4,'f:4aca7ab017238a88','2026-01-01 00:00:59.000000');
INSERT INTO "issue_keys" VALUES(4294967297,4,'t:428b1a2c5f555d50','2026-01-01 00:00:59.000000');
INSERT INTO "issue_keys" VALUES(4294967297,8,'e:21378bbdb8db28d3','2026-01-01 00:01:06.000000');
INSERT INTO "issue_keys" VALUES(4294967297,8,'f:4aca7ab017238a88','2026-01-01 00:01:06.000000');
INSERT INTO "issue_keys" VALUES(4294967297,8,'t:3c53eaaf10c1d71b','2026-01-01 00:01:06.000000');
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
INSERT INTO "issue_pairs" VALUES(4294967297,1,3,1,'maintainer',4294967335);
INSERT INTO "issue_pairs" VALUES(4294967297,1,4,0,'maintainer',4294967337);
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
	written JSON, 
	look_again_at DATETIME, 
	CONSTRAINT pk_issues PRIMARY KEY (repo_id, number)
);
INSERT INTO "issues" VALUES(4294967297,7,'test_fee fails','2026-01-01 00:00:16.000000',1,NULL,NULL,0,'v2:ef30db7381a7f8ee',2,'{"version": 2, "errors": [{"type": "FeeError", "text": "the fee is wrong", "signature": "v2:ef30db7381a7f8ee", "file": "shop/cart.py", "function": "fee", "tests": [0]}], "tests": [["tests/test_cart.py", "test_fee", null, null]], "jobs": [], "pages": [], "job_names": [], "flaky": true, "flaky_rate": null}','{"reported": {"at": "2026-01-01T00:00:16Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "announced": {"version": 2, "errors": [{"type": "FeeError", "text": "the fee is wrong", "signature": "v2:ef30db7381a7f8ee", "file": "shop/cart.py", "function": "fee", "tests": [0]}], "tests": [["tests/test_cart.py", "test_fee", null, null]], "jobs": [], "pages": [], "job_names": [], "flaky": true, "flaky_rate": null}, "announced_open": true}','{"digest": "b4c66a7d23a65061041ed29fe6919ab8", "gist": "372d0bea3fd4a24b9c2a39409c0f95c9", "provisional": false}','2026-01-15 00:00:31.000000');
INSERT INTO "issues" VALUES(4294967297,1,'test_total fails','2026-01-01 00:00:10.000000',1,NULL,NULL,0,'v2:7931ba8b8541ff55',2,'{"version": 2, "errors": [{"type": "TotalError", "text": "the total is wrong", "signature": "v2:7931ba8b8541ff55", "file": "shop/cart.py", "function": "total", "tests": [0]}], "tests": [["tests/test_cart.py", "test_total", null, null]], "jobs": [], "pages": [], "job_names": [], "flaky": false, "flaky_rate": null}','{"reported": {"at": "2026-01-01T00:00:10Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "announced": {"version": 2, "errors": [{"type": "TotalError", "text": "the total is wrong", "signature": "v2:7931ba8b8541ff55", "file": "shop/cart.py", "function": "total", "tests": [0]}], "tests": [["tests/test_cart.py", "test_total", null, null]], "jobs": [], "pages": [], "job_names": [], "flaky": false, "flaky_rate": null}, "announced_open": true}','{"digest": "42babee1ba85ac452474e6dce22fee8a", "gist": "eab439686a4bad468d752c30ebc90722", "provisional": false}','2026-01-15 00:00:08.000000');
INSERT INTO "issues" VALUES(4294967297,3,'test_total fails','2026-01-01 00:00:12.000000',1,NULL,NULL,0,'v2:7931ba8b8541ff55',2,'{"version": 2, "errors": [{"type": "TotalError", "text": "the total is wrong", "signature": "v2:7931ba8b8541ff55", "file": "shop/cart.py", "function": "total", "tests": [0]}], "tests": [["tests/test_cart.py", "test_total", null, null]], "jobs": [], "pages": [], "job_names": [], "flaky": false, "flaky_rate": null}','{"reported": {"at": "2026-01-01T00:00:12Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "announced": {"version": 2, "errors": [{"type": "TotalError", "text": "the total is wrong", "signature": "v2:7931ba8b8541ff55", "file": "shop/cart.py", "function": "total", "tests": [0]}], "tests": [["tests/test_cart.py", "test_total", null, null]], "jobs": [], "pages": [], "job_names": [], "flaky": false, "flaky_rate": null}, "announced_open": true}','{"digest": "84050d03ab946ef67ce93d60fbb4e9d6", "gist": "00cbd5b1806fa664fc6d8e94b5a8bad7", "provisional": false}','2026-01-15 00:00:08.000000');
INSERT INTO "issues" VALUES(4294967297,6,'test_tip fails','2026-01-01 00:00:15.000000',1,NULL,NULL,0,'v2:4808b72368340ea3',2,'{"version": 2, "errors": [{"type": "TipError", "text": "the tip is wrong", "signature": "v2:4808b72368340ea3", "file": "shop/cart.py", "function": "tip", "tests": [0]}], "tests": [["tests/test_cart.py", "test_tip", null, null]], "jobs": [], "pages": [], "job_names": [], "flaky": false, "flaky_rate": null}','{"reported": {"at": "2026-01-01T00:00:15Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "announced": {"version": 2, "errors": [{"type": "TipError", "text": "the tip is wrong", "signature": "v2:4808b72368340ea3", "file": "shop/cart.py", "function": "tip", "tests": [0]}], "tests": [["tests/test_cart.py", "test_tip", null, null]], "jobs": [], "pages": [], "job_names": [], "flaky": false, "flaky_rate": null}, "announced_open": true}','{"digest": "d717bda99f9f4a9c679b022af5db5600", "gist": "419b1371aa4b3d0a3cf573ef0b41cfff", "provisional": false}','2026-01-15 00:00:08.000000');
INSERT INTO "issues" VALUES(4294967297,10,'Red','2026-01-01 00:00:19.000000',1,NULL,NULL,0,'v2:7931ba8b8541ff55',2,'{"version": 2, "errors": [{"type": "TotalError", "text": "the total is wrong", "signature": "v2:7931ba8b8541ff55", "file": "shop/cart.py", "function": "total", "tests": [0]}, {"type": "TaxError", "text": "the tax is wrong", "signature": "v2:3f81afe20c03b5d6", "file": "shop/cart.py", "function": "tax", "tests": [1]}, {"type": "TipError", "text": "the tip is wrong", "signature": "v2:4808b72368340ea3", "file": "shop/cart.py", "function": "tip", "tests": [2]}, {"type": "FeeError", "text": "the fee is wrong", "signature": "v2:ef30db7381a7f8ee", "file": "shop/cart.py", "function": "fee", "tests": [3]}, {"type": "LockError", "text": "the lock is wrong", "signature": "v2:663e09fd9a5e3066", "file": "shop/cart.py", "function": "lock", "tests": [4]}, {"type": "RateError", "text": "the rate is wrong", "signature": "v2:71ffba90942e0b28", "file": "shop/cart.py", "function": "rate", "tests": [5]}], "tests": [["tests/test_cart.py", "test_total", null, null], ["tests/test_cart.py", "test_tax", null, null], ["tests/test_cart.py", "test_tip", null, null], ["tests/test_cart.py", "test_fee", null, null], ["tests/test_cart.py", "test_lock", null, null], ["tests/test_cart.py", "test_rate", null, null]], "jobs": ["j:29e7ae25a3cc3c30"], "pages": [], "job_names": [], "flaky": false, "flaky_rate": null}','{"reported": {"at": "2026-01-01T00:00:19Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "announced": {"version": 2, "errors": [{"type": "TotalError", "text": "the total is wrong", "signature": "v2:7931ba8b8541ff55", "file": "shop/cart.py", "function": "total", "tests": [0]}, {"type": "TaxError", "text": "the tax is wrong", "signature": "v2:3f81afe20c03b5d6", "file": "shop/cart.py", "function": "tax", "tests": [1]}, {"type": "TipError", "text": "the tip is wrong", "signature": "v2:4808b72368340ea3", "file": "shop/cart.py", "function": "tip", "tests": [2]}, {"type": "FeeError", "text": "the fee is wrong", "signature": "v2:ef30db7381a7f8ee", "file": "shop/cart.py", "function": "fee", "tests": [3]}, {"type": "LockError", "text": "the lock is wrong", "signature": "v2:663e09fd9a5e3066", "file": "shop/cart.py", "function": "lock", "tests": [4]}, {"type": "RateError", "text": "the rate is wrong", "signature": "v2:71ffba90942e0b28", "file": "shop/cart.py", "function": "rate", "tests": [5]}], "tests": [["tests/test_cart.py", "test_total", null, null], ["tests/test_cart.py", "test_tax", null, null], ["tests/test_cart.py", "test_tip", null, null], ["tests/test_cart.py", "test_fee", null, null], ["tests/test_cart.py", "test_lock", null, null], ["tests/test_cart.py", "test_rate", null, null]], "jobs": ["j:29e7ae25a3cc3c30"], "pages": [], "job_names": [], "flaky": false, "flaky_rate": null}, "announced_open": true}','{"digest": "ce1dc9ce4cb5951e5c6794ce459995da", "gist": "e87148aed22511f9e90910379b9fa5ec", "provisional": false}','2026-01-01 06:01:04.000000');
INSERT INTO "issues" VALUES(4294967297,5,'test_tax fails','2026-01-01 00:00:14.000000',1,NULL,NULL,0,'v2:3f81afe20c03b5d6',2,'{"version": 2, "errors": [{"type": "TaxError", "text": "the tax is wrong", "signature": "v2:3f81afe20c03b5d6", "file": "shop/cart.py", "function": "tax", "tests": [0]}], "tests": [["tests/test_cart.py", "test_tax", null, null]], "jobs": [], "pages": [], "job_names": [], "flaky": false, "flaky_rate": null}','{"reported": {"at": "2026-01-01T00:00:14Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "announced": {"version": 2, "errors": [{"type": "TaxError", "text": "the tax is wrong", "signature": "v2:3f81afe20c03b5d6", "file": "shop/cart.py", "function": "tax", "tests": [0]}], "tests": [["tests/test_cart.py", "test_tax", null, null]], "jobs": [], "pages": [], "job_names": [], "flaky": false, "flaky_rate": null}, "announced_open": true}','{"digest": "19843e335c9ee84253db5282ee7c4737", "gist": "8c0aea6dad9796ea61fbd78d640f513c", "provisional": false}','2026-01-15 00:00:31.000000');
INSERT INTO "issues" VALUES(4294967297,4,'test_total fails','2026-01-01 00:00:13.000000',1,'2026-01-01 00:00:59.000000','duplicate',1,'v2:7931ba8b8541ff55',2,'{"version": 2, "errors": [{"type": "TotalError", "text": "the total is wrong", "signature": "v2:7931ba8b8541ff55", "file": "shop/cart.py", "function": "total", "tests": [0]}], "tests": [["tests/test_cart.py", "test_total", null, null]], "jobs": [], "pages": [], "job_names": [], "flaky": false, "flaky_rate": null}','{"reported": {"at": "2026-01-01T00:00:13Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "closed": {"at": "2026-01-01T00:00:19.276298Z"}, "notes": 1, "announced": {"version": 2, "errors": [{"type": "TotalError", "text": "the total is wrong", "signature": "v2:7931ba8b8541ff55", "file": "shop/cart.py", "function": "total", "tests": [0]}], "tests": [["tests/test_cart.py", "test_total", null, null]], "jobs": [], "pages": [], "job_names": [], "flaky": false, "flaky_rate": null}}','{"digest": "63c24c9e918a0765c4c5d622af717082", "gist": "3692b01f606976323fcd9352a7fd4ce1", "provisional": false}',NULL);
INSERT INTO "issues" VALUES(4294967297,8,'test_lock fails','2026-01-01 00:00:17.000000',1,'2026-01-01 00:01:06.000000','completed',1,'v2:663e09fd9a5e3066',2,'{"version": 2, "errors": [{"type": "LockError", "text": "the lock is wrong", "signature": "v2:663e09fd9a5e3066", "file": "shop/cart.py", "function": "lock", "tests": [0]}], "tests": [["tests/test_cart.py", "test_lock", null, null]], "jobs": [], "pages": [], "job_names": [], "flaky": false, "flaky_rate": null}','{"reported": {"at": "2026-01-01T00:00:17Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "closed": {"at": "2026-01-01T00:00:23.302412Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "closing_commit": "8a51a29ee9f6182a212faa2dc2d0e795436c5152", "notes": 1, "announced": {"version": 2, "errors": [{"type": "LockError", "text": "the lock is wrong", "signature": "v2:663e09fd9a5e3066", "file": "shop/cart.py", "function": "lock", "tests": [0]}], "tests": [["tests/test_cart.py", "test_lock", null, null]], "jobs": [], "pages": [], "job_names": [], "flaky": false, "flaky_rate": null}}','{"digest": "140b812389033bfd0286df5ac2794997", "gist": "505104cfffcdf276c0a1434650ca687a", "provisional": false}',NULL);
INSERT INTO "issues" VALUES(4294967297,2,'test_total fails','2026-01-01 00:00:11.000000',1,NULL,NULL,0,'v2:7931ba8b8541ff55',2,'{"version": 2, "errors": [{"type": "TotalError", "text": "the total is wrong", "signature": "v2:7931ba8b8541ff55", "file": "shop/cart.py", "function": "total", "tests": [0]}], "tests": [["tests/test_cart.py", "test_total", null, null]], "jobs": [], "pages": [], "job_names": [], "flaky": false, "flaky_rate": null}','{"reported": {"at": "2026-01-01T00:00:11Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "announced": {"version": 2, "errors": [{"type": "TotalError", "text": "the total is wrong", "signature": "v2:7931ba8b8541ff55", "file": "shop/cart.py", "function": "total", "tests": [0]}], "tests": [["tests/test_cart.py", "test_total", null, null]], "jobs": [], "pages": [], "job_names": [], "flaky": false, "flaky_rate": null}, "announced_open": true}','{"digest": "9de1a1f96f908da4e17a3ca8553d1340", "gist": "723f76270c1a6d465d774f274ffd2ae3", "provisional": false}','2026-01-15 00:00:08.000000');
INSERT INTO "issues" VALUES(4294967297,9,'test_rate fails','2026-01-01 00:00:18.000000',1,'2026-01-01 00:00:26.000000','not_planned',0,'v2:71ffba90942e0b28',2,'{"version": 2, "errors": [{"type": "RateError", "text": "the rate is wrong", "signature": "v2:71ffba90942e0b28", "file": "shop/cart.py", "function": "rate", "tests": [0]}], "tests": [["tests/test_cart.py", "test_rate", null, null]], "jobs": [], "pages": [], "job_names": [], "flaky": false, "flaky_rate": null}','{"reported": {"at": "2026-01-01T00:00:18Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "closed": {"at": "2026-01-01T00:00:26Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "announced": {"version": 2, "errors": [{"type": "RateError", "text": "the rate is wrong", "signature": "v2:71ffba90942e0b28", "file": "shop/cart.py", "function": "rate", "tests": [0]}], "tests": [["tests/test_cart.py", "test_rate", null, null]], "jobs": [], "pages": [], "job_names": [], "flaky": false, "flaky_rate": null}}',NULL,NULL);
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
INSERT INTO "main_commits" VALUES(4294967297,'44b8e9381ca11c1d9c854e1ba639544f9a9f3495',1000001,NULL,0,'Initial commit','2026-01-01 00:00:02.000000','2026-01-01 00:00:03.422352',NULL);
INSERT INTO "main_commits" VALUES(4294967297,'0326c858f18669a9f078215c5089621ac223f08a',1000002,'44b8e9381ca11c1d9c854e1ba639544f9a9f3495',0,'Change something','2026-01-01 00:00:04.000000','2026-01-01 00:00:03.422352',NULL);
INSERT INTO "main_commits" VALUES(4294967297,'a1bdf1714766ab5cdff9a405b316fc316616d3d4',1000003,'0326c858f18669a9f078215c5089621ac223f08a',0,'Break the cart','2026-01-01 00:00:07.000000','2026-01-01 00:00:03.422352',NULL);
INSERT INTO "main_commits" VALUES(4294967297,'eb769d6b95bc0f299b49a9e31af29400ecfb261f',1000004,'a1bdf1714766ab5cdff9a405b316fc316616d3d4',0,'Change something','2026-01-01 00:00:27.000000','2026-01-01 00:00:03.422352',NULL);
INSERT INTO "main_commits" VALUES(4294967297,'8a51a29ee9f6182a212faa2dc2d0e795436c5152',1000005,'eb769d6b95bc0f299b49a9e31af29400ecfb261f',0,'Change something','2026-01-01 00:00:30.000000','2026-01-01 00:00:03.422352',NULL);
CREATE TABLE mains (
	repo_id BIGINT NOT NULL, 
	synced_at DATETIME, 
	CONSTRAINT pk_mains PRIMARY KEY (repo_id)
);
INSERT INTO "mains" VALUES(4294967297,'2026-01-01 00:01:49.189720');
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
CREATE TABLE owner (
	id INTEGER NOT NULL, 
	server TEXT NOT NULL, 
	app_id BIGINT NOT NULL, 
	slug TEXT NOT NULL, 
	api_url TEXT NOT NULL, 
	issuer TEXT NOT NULL, 
	CONSTRAINT pk_owner PRIMARY KEY (id)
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
INSERT INTO "queues" VALUES('986755353927087EDB97415004123647','tasks',NULL,48,NULL,NULL,1,1,0.1,1798741742000,1798741768014,'ci-sheriff',1,NULL,NULL,NULL);
CREATE TABLE recent_writes (
	installation_id BIGINT NOT NULL, 
	at DOUBLE NOT NULL
);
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
	hidden_at DATETIME, 
	CONSTRAINT pk_repositories PRIMARY KEY (id)
);
INSERT INTO "repositories" VALUES(4294967297,4294967301,'acme/shop','acme/shop','main',0,0,'http://127.0.0.1:44283/acme/shop','2026-01-01 00:00:02.638185',0,'{"label": "ci-failure", "title_patterns": [], "dry_run": false}','2026-01-01 00:01:25.232395',NULL);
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
INSERT INTO "rules_files" VALUES(4294967297,1,X'6472795F72756E3A2066616C73650A',NULL,X'6472795F72756E3A2066616C73650A','2026-01-01 00:00:02.668948',1);
CREATE TABLE sessions (
	digest TEXT NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_sessions PRIMARY KEY (digest)
);
CREATE TABLE storm_slots (
	repo_id BIGINT NOT NULL, 
	kind TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	at DATETIME NOT NULL, 
	CONSTRAINT pk_storm_slots PRIMARY KEY (repo_id, kind, "key")
);
INSERT INTO "storm_slots" VALUES(4294967297,'comment','7 <!-- ci-sheriff:triage -->','2026-01-01 00:00:12.375878');
INSERT INTO "storm_slots" VALUES(4294967297,'comment','6 <!-- ci-sheriff:triage -->','2026-01-01 00:00:17.584926');
INSERT INTO "storm_slots" VALUES(4294967297,'close','4 0','2026-01-01 00:00:19.757768');
INSERT INTO "storm_slots" VALUES(4294967297,'comment','1 <!-- ci-sheriff:triage -->','2026-01-01 00:00:20.804403');
INSERT INTO "storm_slots" VALUES(4294967297,'comment','4 <!-- ci-sheriff:triage -->','2026-01-01 00:00:21.001028');
INSERT INTO "storm_slots" VALUES(4294967297,'comment','3 <!-- ci-sheriff:triage -->','2026-01-01 00:00:21.028193');
INSERT INTO "storm_slots" VALUES(4294967297,'close','8 0','2026-01-01 00:00:26.214351');
INSERT INTO "storm_slots" VALUES(4294967297,'comment','8 <!-- ci-sheriff:close 0 -->','2026-01-01 00:00:26.214351');
INSERT INTO "storm_slots" VALUES(4294967297,'comment','5 <!-- ci-sheriff:triage -->','2026-01-01 00:00:26.554480');
INSERT INTO "storm_slots" VALUES(4294967297,'comment','8 <!-- ci-sheriff:triage -->','2026-01-01 00:00:28.986200');
INSERT INTO "storm_slots" VALUES(4294967297,'comment','10 <!-- ci-sheriff:triage -->','2026-01-01 00:00:31.326558');
INSERT INTO "storm_slots" VALUES(4294967297,'comment','2 <!-- ci-sheriff:triage -->','2026-01-01 00:00:43.153234');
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
	CONSTRAINT pk_watches PRIMARY KEY (repo_id, number)
);
INSERT INTO "watches" VALUES(4294967297,7,'{"subject": -1194166550116066239, "tests": [{"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}], "jobs": [1], "logs": [1], "failed_at": 1000003, "kept": [2, 4], "stale_at": "2026-01-15T00:00:31+00:00"}',0,NULL);
INSERT INTO "watches" VALUES(4294967297,8,'{"subject": 8223225215534771733, "tests": [{"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}], "jobs": [1], "logs": [1], "failed_at": 1000003, "kept": [2, 4], "stale_at": "2026-01-15T00:00:31+00:00"}',0,'2026-01-15 00:01:06.000000');
INSERT INTO "watches" VALUES(4294967297,3,'{"subject": -7319407987642866442, "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "jobs": [1], "logs": [1], "failed_at": 1000003, "kept": [1, 2], "stale_at": "2026-01-15T00:00:08+00:00"}',0,NULL);
INSERT INTO "watches" VALUES(4294967297,1,'{"subject": -7319407987642866442, "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "jobs": [1], "logs": [1], "failed_at": 1000003, "kept": [1, 2], "stale_at": "2026-01-15T00:00:08+00:00"}',0,NULL);
INSERT INTO "watches" VALUES(4294967297,6,'{"subject": 2323794692710247175, "tests": [{"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}, {"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "jobs": [1], "logs": [1], "failed_at": 1000003, "kept": [1, 2, 4], "stale_at": "2026-01-15T00:00:31+00:00"}',0,NULL);
INSERT INTO "watches" VALUES(4294967297,5,'{"subject": 2711399359833709122, "tests": [{"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}], "jobs": [1], "logs": [1], "failed_at": 1000003, "kept": [2, 4], "stale_at": "2026-01-15T00:00:31+00:00"}',0,NULL);
INSERT INTO "watches" VALUES(4294967297,10,'{"subject": 1306466352099141628, "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}, {"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}, {"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}, {"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}, {"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}, {"id": "tests/test_cart.py::test_rate", "file": "tests/test_cart.py", "name": "test_rate", "runner": "pytest"}], "jobs": [1], "logs": [1], "failed_at": 1000003, "kept": [1, 2, 4], "stale_at": "2026-01-15T00:00:31+00:00"}',0,NULL);
INSERT INTO "watches" VALUES(4294967297,2,'{"subject": -7319407987642866442, "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "jobs": [1], "logs": [1], "failed_at": 1000003, "kept": [1, 2], "stale_at": "2026-01-15T00:00:08+00:00"}',0,NULL);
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
CREATE INDEX ix_ci_builds_repo_id_sha ON ci_builds (repo_id, sha);
CREATE INDEX ix_ci_jobs_key_id ON ci_jobs (key_id);
CREATE INDEX ix_ci_jobs_repo_id_want ON ci_jobs (repo_id, want);
CREATE INDEX ix_ci_tests_repo_id_name_digest ON ci_tests (repo_id, name_digest);
CREATE INDEX ix_ci_outcomes_job_id ON ci_outcomes (job_id);
CREATE INDEX ix_ci_outcomes_trouble ON ci_outcomes (repo_id, test_id, job_id, outcome) WHERE outcome >= 3;
CREATE INDEX ix_ci_causes_repo_id_signature ON ci_causes (repo_id, signature);
CREATE INDEX ix_repositories_name_key ON repositories (name_key);
CREATE INDEX ix_repositories_installation_id ON repositories (installation_id);
CREATE INDEX ix_tasks_id ON tasks (id);
CREATE INDEX ix_deliveries_stored_at ON deliveries (stored_at);
CREATE INDEX ix_recent_writes_installation_id_at ON recent_writes (installation_id, at);
CREATE INDEX ix_issues_signature_version ON issues (signature_version);
CREATE INDEX ix_issues_look_again_at ON issues (look_again_at);
CREATE INDEX ix_issues_repo_id_closed_at ON issues (repo_id, closed_at);
CREATE INDEX ix_issue_keys_repo_id_key_closed_at_number ON issue_keys (repo_id, "key", closed_at, number);
CREATE INDEX ix_decisions_repo_id_number ON decisions (repo_id, number);
CREATE INDEX ix_decisions_at ON decisions (at);
CREATE INDEX ix_command_ledger_repo_id_answered_at ON command_ledger (repo_id, answered_at);
CREATE INDEX ix_duplicate_marks_repo_id_original ON duplicate_marks (repo_id, original);
CREATE INDEX ix_issue_pairs_repo_id_high ON issue_pairs (repo_id, high);
CREATE INDEX ix_bisect_starts_repo_id_started_at ON bisect_starts (repo_id, started_at);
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
