-- A base as format 1 wrote it. Never regenerate this: every later version must open it.
PRAGMA application_id = 1396791635;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE change (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	said VARCHAR NOT NULL, 
	at VARCHAR NOT NULL, 
	undoes INTEGER, 
	FOREIGN KEY(undoes) REFERENCES change (id)
);
INSERT INTO "change" VALUES(1,'tell: all birds | fly','2027-01-02T17:35:25+00:00',NULL);
INSERT INTO "change" VALUES(2,'tell: Tweety, Pip | are | birds','2027-01-02T17:35:25+00:00',NULL);
INSERT INTO "change" VALUES(3,'tell: I | is called | Wen','2027-01-02T17:35:25+00:00',NULL);
INSERT INTO "change" VALUES(4,'tell: I | live | in Oslo','2027-01-02T17:35:25+00:00',NULL);
INSERT INTO "change" VALUES(5,'tell: Carlos Reyes | is | my boss','2027-01-02T17:35:25+00:00',NULL);
INSERT INTO "change" VALUES(6,'tell: my bike | is probably | red','2027-01-02T17:35:25+00:00',NULL);
INSERT INTO "change" VALUES(7,'wrong: Pip | not fly','2027-01-02T17:35:25+00:00',NULL);
INSERT INTO "change" VALUES(8,'recipe: Nan''s bake | skrei, potatoes | 40 min','2027-01-02T17:35:25+00:00',NULL);
INSERT INTO "change" VALUES(9,'wrong: all skrei | is | seafood','2027-01-02T17:35:25+00:00',NULL);
INSERT INTO "change" VALUES(10,'change: I | live | in Rome','2027-01-02T17:35:25+00:00',NULL);
CREATE TABLE event (
	change INTEGER NOT NULL, 
	statement INTEGER NOT NULL, 
	activated BOOLEAN NOT NULL, 
	PRIMARY KEY (change, statement), 
	FOREIGN KEY(change) REFERENCES change (id), 
	FOREIGN KEY(statement) REFERENCES statement (id) ON DELETE CASCADE
);
INSERT INTO "event" VALUES(1,1,1);
INSERT INTO "event" VALUES(2,2,1);
INSERT INTO "event" VALUES(2,3,1);
INSERT INTO "event" VALUES(3,4,1);
INSERT INTO "event" VALUES(4,5,1);
INSERT INTO "event" VALUES(5,6,1);
INSERT INTO "event" VALUES(6,7,1);
INSERT INTO "event" VALUES(7,8,1);
INSERT INTO "event" VALUES(8,9,1);
INSERT INTO "event" VALUES(8,10,1);
INSERT INTO "event" VALUES(8,11,1);
INSERT INTO "event" VALUES(8,12,1);
INSERT INTO "event" VALUES(9,13,1);
INSERT INTO "event" VALUES(10,5,0);
INSERT INTO "event" VALUES(10,14,1);
CREATE TABLE phrase (
	digest VARCHAR NOT NULL, 
	vector BLOB NOT NULL, 
	PRIMARY KEY (digest)
);
CREATE TABLE posting (
	"key" VARCHAR NOT NULL, 
	statement INTEGER NOT NULL, 
	PRIMARY KEY ("key", statement)
)
 WITHOUT ROWID

;
INSERT INTO "posting" VALUES('#+be called|subject,object',4);
INSERT INTO "posting" VALUES('#+be|subject,object',2);
INSERT INTO "posting" VALUES('#+be|subject,object',3);
INSERT INTO "posting" VALUES('#+be|subject,object',7);
INSERT INTO "posting" VALUES('#+be|subject,object',9);
INSERT INTO "posting" VALUES('#+be|subject,object,of',6);
INSERT INTO "posting" VALUES('#+have|subject,object',10);
INSERT INTO "posting" VALUES('#+have|subject,object',11);
INSERT INTO "posting" VALUES('#+live|subject,in',5);
INSERT INTO "posting" VALUES('#+live|subject,in',14);
INSERT INTO "posting" VALUES('#+take|subject,object',12);
INSERT INTO "posting" VALUES('#-fly|subject',8);
INSERT INTO "posting" VALUES('&=nan''s bake',9);
INSERT INTO "posting" VALUES('&bake',9);
INSERT INTO "posting" VALUES('&nan',9);
INSERT INTO "posting" VALUES('''bike',7);
INSERT INTO "posting" VALUES('+be called|object|wen',4);
INSERT INTO "posting" VALUES('+be called|subject|<user>',4);
INSERT INTO "posting" VALUES('+be|object|bird',2);
INSERT INTO "posting" VALUES('+be|object|bird',3);
INSERT INTO "posting" VALUES('+be|object|boss',6);
INSERT INTO "posting" VALUES('+be|object|recipe',9);
INSERT INTO "posting" VALUES('+be|object|red',7);
INSERT INTO "posting" VALUES('+be|of|<user>',6);
INSERT INTO "posting" VALUES('+be|subject|<recipe c30bc955>nan''s bake',9);
INSERT INTO "posting" VALUES('+be|subject|<user>''s bike',7);
INSERT INTO "posting" VALUES('+be|subject|carlos reyes',6);
INSERT INTO "posting" VALUES('+be|subject|pip',3);
INSERT INTO "posting" VALUES('+be|subject|tweety',2);
INSERT INTO "posting" VALUES('+have|object|potato',11);
INSERT INTO "posting" VALUES('+have|object|skrei',10);
INSERT INTO "posting" VALUES('+have|subject|<recipe c30bc955>nan''s bake',10);
INSERT INTO "posting" VALUES('+have|subject|<recipe c30bc955>nan''s bake',11);
INSERT INTO "posting" VALUES('+live|in|oslo',5);
INSERT INTO "posting" VALUES('+live|in|rome',14);
INSERT INTO "posting" VALUES('+live|subject|<user>',5);
INSERT INTO "posting" VALUES('+live|subject|<user>',14);
INSERT INTO "posting" VALUES('+take|object|40 minute',12);
INSERT INTO "posting" VALUES('+take|subject|<recipe c30bc955>nan''s bake',12);
INSERT INTO "posting" VALUES('-fly|subject|pip',8);
INSERT INTO "posting" VALUES('=be called(subject=<user>, object=wen)',4);
INSERT INTO "posting" VALUES('=be(subject=<recipe c30bc955>nan''s bake, object=recipe)',9);
INSERT INTO "posting" VALUES('=be(subject=<user>''s bike, object=red)',7);
INSERT INTO "posting" VALUES('=be(subject=?0, object=seafood) | ~be(subject=?0, object=skrei)',13);
INSERT INTO "posting" VALUES('=be(subject=carlos reyes, object=boss, of=<user>)',6);
INSERT INTO "posting" VALUES('=be(subject=pip, object=bird)',3);
INSERT INTO "posting" VALUES('=be(subject=tweety, object=bird)',2);
INSERT INTO "posting" VALUES('=fly(subject=?0) | ~be(subject=?0, object=bird)',1);
INSERT INTO "posting" VALUES('=have(subject=<recipe c30bc955>nan''s bake, object=potato)',11);
INSERT INTO "posting" VALUES('=have(subject=<recipe c30bc955>nan''s bake, object=skrei)',10);
INSERT INTO "posting" VALUES('=live(subject=<user>, in=oslo)',5);
INSERT INTO "posting" VALUES('=live(subject=<user>, in=rome)',14);
INSERT INTO "posting" VALUES('=take(subject=<recipe c30bc955>nan''s bake, object=40 minute)',12);
INSERT INTO "posting" VALUES('=~fly(subject=pip)',8);
INSERT INTO "posting" VALUES('@40 minute',12);
INSERT INTO "posting" VALUES('@<recipe c30bc955>nan''s bake',9);
INSERT INTO "posting" VALUES('@<recipe c30bc955>nan''s bake',10);
INSERT INTO "posting" VALUES('@<recipe c30bc955>nan''s bake',11);
INSERT INTO "posting" VALUES('@<recipe c30bc955>nan''s bake',12);
INSERT INTO "posting" VALUES('@<user>',4);
INSERT INTO "posting" VALUES('@<user>',5);
INSERT INTO "posting" VALUES('@<user>',6);
INSERT INTO "posting" VALUES('@<user>',7);
INSERT INTO "posting" VALUES('@<user>',14);
INSERT INTO "posting" VALUES('@<user>''s bike',7);
INSERT INTO "posting" VALUES('@bird',1);
INSERT INTO "posting" VALUES('@bird',2);
INSERT INTO "posting" VALUES('@bird',3);
INSERT INTO "posting" VALUES('@boss',6);
INSERT INTO "posting" VALUES('@carlos reyes',6);
INSERT INTO "posting" VALUES('@oslo',5);
INSERT INTO "posting" VALUES('@pip',3);
INSERT INTO "posting" VALUES('@pip',8);
INSERT INTO "posting" VALUES('@potato',11);
INSERT INTO "posting" VALUES('@recipe',9);
INSERT INTO "posting" VALUES('@red',7);
INSERT INTO "posting" VALUES('@rome',14);
INSERT INTO "posting" VALUES('@seafood',13);
INSERT INTO "posting" VALUES('@skrei',10);
INSERT INTO "posting" VALUES('@skrei',13);
INSERT INTO "posting" VALUES('@tweety',2);
INSERT INTO "posting" VALUES('@wen',4);
INSERT INTO "posting" VALUES('alias',4);
INSERT INTO "posting" VALUES('exception',8);
INSERT INTO "posting" VALUES('rule',1);
INSERT INTO "posting" VALUES('rule',13);
INSERT INTO "posting" VALUES('~carlos',6);
CREATE TABLE score (
	digest VARCHAR NOT NULL, 
	entail FLOAT NOT NULL, 
	contradict FLOAT NOT NULL, 
	PRIMARY KEY (digest)
);
CREATE TABLE statement (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	source VARCHAR NOT NULL, 
	said VARCHAR NOT NULL, 
	said_at VARCHAR NOT NULL, 
	text VARCHAR NOT NULL, 
	body VARCHAR NOT NULL, 
	active BOOLEAN NOT NULL
);
INSERT INTO "statement" VALUES(1,'user','tell: all birds | fly','2027-01-02T17:35:25+00:00','every bird flies','{"formula": {"forall": ["X"], "body": {"if": {"verb": "be", "wording": "be", "true": true, "slots": {"subject": "X", "object": ["bird", "birds", "kind"]}}, "then": {"verb": "fly", "wording": "fly", "true": true, "slots": {"subject": "X"}}}}}',1);
INSERT INTO "statement" VALUES(2,'user','tell: Tweety, Pip | are | birds','2027-01-02T17:35:25+00:00','Tweety is a bird','{"formula": {"verb": "be", "wording": "be", "true": true, "slots": {"subject": ["tweety", "Tweety", "name"], "object": ["bird", "birds", "kind"]}}}',1);
INSERT INTO "statement" VALUES(3,'user','tell: Tweety, Pip | are | birds','2027-01-02T17:35:25+00:00','Pip is a bird','{"formula": {"verb": "be", "wording": "be", "true": true, "slots": {"subject": ["pip", "Pip", "name"], "object": ["bird", "birds", "kind"]}}}',1);
INSERT INTO "statement" VALUES(4,'user','tell: I | is called | Wen','2027-01-02T17:35:25+00:00','you are called Wen','{"formula": {"verb": "be called", "wording": "be called", "true": true, "slots": {"subject": ["<user>", "you", "name"], "object": ["wen", "Wen", "name"]}}}',1);
INSERT INTO "statement" VALUES(5,'user','tell: I | live | in Oslo','2027-01-02T17:35:25+00:00','you live in Oslo','{"formula": {"verb": "live", "wording": "live", "true": true, "slots": {"subject": ["<user>", "you", "name"], "in": ["oslo", "Oslo", "name"]}}}',0);
INSERT INTO "statement" VALUES(6,'user','tell: Carlos Reyes | is | my boss','2027-01-02T17:35:25+00:00','Carlos Reyes is your boss','{"formula": {"verb": "be", "wording": "be", "true": true, "slots": {"subject": ["carlos reyes", "Carlos Reyes", "name"], "object": ["boss", "boss", "kind"], "of": ["<user>", "you", "name"]}}}',1);
INSERT INTO "statement" VALUES(7,'user','tell: my bike | is probably | red','2027-01-02T17:35:25+00:00','probably your bike is red','{"formula": {"verb": "be", "wording": "be", "true": true, "slots": {"subject": {"owner": ["<user>", "you", "name"], "noun": ["bike", "bike", "kind"]}, "object": ["red", "red", "quality"]}}, "certainty": 0.75}',1);
INSERT INTO "statement" VALUES(8,'repair','wrong: Pip | not fly','2027-01-02T17:35:25+00:00','Pip does not fly','{"formula": {"verb": "fly", "wording": "fly", "true": false, "slots": {"subject": ["pip", "Pip", "name"]}}, "overrides": [["fly(subject=?0) | ~be(subject=?0, object=bird)", {"verb": "be", "wording": "", "true": true, "slots": {"subject": "X.1", "object": ["pip", "Pip", "name"]}}]]}',1);
INSERT INTO "statement" VALUES(9,'user','recipe: Nan''s bake | skrei, potatoes | 40 min','2027-01-02T17:35:25+00:00','Nan''s bake is a recipe','{"formula": {"verb": "be", "wording": "", "true": true, "slots": {"subject": ["<recipe c30bc955>nan''s bake", "Nan''s bake", "thing"], "object": ["recipe", "a recipe", "kind"]}}, "summary": "Nan''s bake. skrei, potatoes", "details": "- skrei\n- potatoes"}',1);
INSERT INTO "statement" VALUES(10,'user','recipe: Nan''s bake | skrei, potatoes | 40 min','2027-01-02T17:35:25+00:00','Nan''s bake has skrei','{"formula": {"verb": "have", "wording": "", "true": true, "slots": {"subject": ["<recipe c30bc955>nan''s bake", "Nan''s bake", "thing"], "object": ["skrei", "skrei", "kind"]}}}',1);
INSERT INTO "statement" VALUES(11,'user','recipe: Nan''s bake | skrei, potatoes | 40 min','2027-01-02T17:35:25+00:00','Nan''s bake has potatoes','{"formula": {"verb": "have", "wording": "", "true": true, "slots": {"subject": ["<recipe c30bc955>nan''s bake", "Nan''s bake", "thing"], "object": ["potato", "potatoes", "kind"]}}}',1);
INSERT INTO "statement" VALUES(12,'user','recipe: Nan''s bake | skrei, potatoes | 40 min','2027-01-02T17:35:25+00:00','Nan''s bake takes 40 minutes','{"formula": {"verb": "take", "wording": "", "true": true, "slots": {"subject": ["<recipe c30bc955>nan''s bake", "Nan''s bake", "thing"], "object": ["40 minute", "40 minutes", "amount"]}}}',1);
INSERT INTO "statement" VALUES(13,'repair','wrong: all skrei | is | seafood','2027-01-02T17:35:25+00:00','every skrei is seafood','{"formula": {"forall": ["X"], "body": {"if": {"verb": "be", "wording": "be", "true": true, "slots": {"subject": "X", "object": ["skrei", "a skrei", "kind"]}}, "then": {"verb": "be", "wording": "be", "true": true, "slots": {"subject": "X", "object": ["seafood", "seafood", "kind"]}}}}}',1);
INSERT INTO "statement" VALUES(14,'user','change: I | live | in Rome','2027-01-02T17:35:25+00:00','you live in Rome','{"formula": {"verb": "live", "wording": "live", "true": true, "slots": {"subject": ["<user>", "you", "name"], "in": ["rome", "Rome", "name"]}}}',1);
CREATE TABLE turn (
	id INTEGER NOT NULL, 
	said VARCHAR NOT NULL, 
	reply VARCHAR NOT NULL, 
	at VARCHAR NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "turn" VALUES(1,'tell: all birds | fly','{"kind": "learned", "text": "Stored: every bird flies.", "summary": "Stored: every bird flies.", "verdict": null, "score": null, "answers": [], "near_misses": [], "proof": [], "other_proofs": [], "trace": [], "choices": [], "before": null}','2027-01-02T17:35:25+00:00');
INSERT INTO "turn" VALUES(2,'tell: Tweety, Pip | are | birds','{"kind": "learned", "text": "Stored:\n  - Tweety is a bird\n  - Pip is a bird\nSo now Tweety flies and Pip flies.", "summary": "Stored:\n  - Tweety is a bird\n  - Pip is a bird\nSo now Tweety flies and Pip flies.", "verdict": null, "score": null, "answers": [], "near_misses": [], "proof": [], "other_proofs": [], "trace": [], "choices": [], "before": null}','2027-01-02T17:35:25+00:00');
INSERT INTO "turn" VALUES(3,'tell: I | is called | Wen','{"kind": "learned", "text": "Stored: you are called Wen.", "summary": "Stored: you are called Wen.", "verdict": null, "score": null, "answers": [], "near_misses": [], "proof": [], "other_proofs": [], "trace": [], "choices": [], "before": null}','2027-01-02T17:35:25+00:00');
INSERT INTO "turn" VALUES(4,'tell: I | live | in Oslo','{"kind": "learned", "text": "Stored: you live in Oslo.", "summary": "Stored: you live in Oslo.", "verdict": null, "score": null, "answers": [], "near_misses": [], "proof": [], "other_proofs": [], "trace": [], "choices": [], "before": null}','2027-01-02T17:35:25+00:00');
INSERT INTO "turn" VALUES(5,'tell: Carlos Reyes | is | my boss','{"kind": "learned", "text": "Stored: Carlos Reyes is your boss.", "summary": "Stored: Carlos Reyes is your boss.", "verdict": null, "score": null, "answers": [], "near_misses": [], "proof": [], "other_proofs": [], "trace": [], "choices": [], "before": null}','2027-01-02T17:35:25+00:00');
INSERT INTO "turn" VALUES(6,'tell: my bike | is probably | red','{"kind": "learned", "text": "Stored: probably your bike is red.", "summary": "Stored: probably your bike is red.", "verdict": null, "score": null, "answers": [], "near_misses": [], "proof": [], "other_proofs": [], "trace": [], "choices": [], "before": null}','2027-01-02T17:35:25+00:00');
INSERT INTO "turn" VALUES(7,'wrong: Pip | not fly','{"kind": "repaired", "text": "Repaired: Pip does not fly.\nThat is an exception for Pip; otherwise \"every bird flies\" still holds.", "summary": "Repaired: Pip does not fly.\nThat is an exception for Pip; otherwise \"every bird flies\" still holds.", "verdict": null, "score": null, "answers": [], "near_misses": [], "proof": [], "other_proofs": [], "trace": [], "choices": [], "before": null}','2027-01-02T17:35:25+00:00');
INSERT INTO "turn" VALUES(8,'recipe: Nan''s bake | skrei, potatoes | 40 min','{"kind": "learned", "text": "Recipe stored: Nan''s bake, made with skrei and potatoes; 40 minutes.", "summary": "Recipe stored: Nan''s bake, made with skrei and potatoes; 40 minutes.", "verdict": null, "score": null, "answers": [], "near_misses": [], "proof": [], "other_proofs": [], "trace": [], "choices": [], "before": null}','2027-01-02T17:35:25+00:00');
INSERT INTO "turn" VALUES(9,'wrong: all skrei | is | seafood','{"kind": "repaired", "text": "Repaired: every skrei is seafood.", "summary": "Repaired: every skrei is seafood.", "verdict": null, "score": null, "answers": [], "near_misses": [], "proof": [], "other_proofs": [], "trace": [], "choices": [], "before": null}','2027-01-02T17:35:25+00:00');
INSERT INTO "turn" VALUES(10,'change: I | live | in Rome','{"kind": "learned", "text": "Stored: you live in Rome.\nRetired: you live in Oslo.", "summary": "Stored: you live in Rome.\nRetired: you live in Oslo.", "verdict": null, "score": null, "answers": [], "near_misses": [], "proof": [], "other_proofs": [], "trace": [], "choices": [], "before": null}','2027-01-02T17:35:25+00:00');
CREATE INDEX ix_change_undoes ON change (undoes);
CREATE INDEX ix_event_statement ON event (statement);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('change',10);
INSERT INTO "sqlite_sequence" VALUES('statement',14);
COMMIT;
