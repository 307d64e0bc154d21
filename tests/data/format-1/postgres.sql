SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA nightcap;
CREATE FUNCTION nightcap.never_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
    BEGIN
        IF TG_OP = 'DELETE' AND current_setting('nightcap.purging', true) = 'on' THEN
            RETURN NULL;
        END IF;
        RAISE check_violation USING MESSAGE = 'records cannot be changed or deleted';
    END $$;
CREATE FUNCTION nightcap.only_append() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'nightcap'
    AS $$
    BEGIN
        IF NEW.seq - 1 <> coalesce((SELECT max(seq) FROM records WHERE night = NEW.night), 0) THEN
            RAISE check_violation USING MESSAGE = 'a record must follow the last one of its night';
        ELSIF EXISTS (SELECT FROM imports WHERE night = NEW.night) THEN
            RAISE check_violation USING MESSAGE = 'an imported night is read-only';
        END IF;
        RETURN NEW;
    END $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE nightcap.format (
    version integer
);
CREATE TABLE nightcap.guests_nights (
    night text NOT NULL COLLATE pg_catalog."C",
    guest text NOT NULL,
    opened_at bigint NOT NULL
);
CREATE TABLE nightcap.imports (
    night text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE nightcap.nights (
    night text NOT NULL COLLATE pg_catalog."C",
    opened_at bigint NOT NULL,
    code text,
    due bigint,
    rematch_of text COLLATE pg_catalog."C",
    summary text NOT NULL
);
CREATE TABLE nightcap.receipts (
    hash text NOT NULL,
    request text NOT NULL,
    guest text NOT NULL,
    night text NOT NULL,
    ticket integer
);
CREATE TABLE nightcap.records (
    night text NOT NULL COLLATE pg_catalog."C",
    seq integer NOT NULL,
    body text NOT NULL
);
CREATE TABLE nightcap.seat_passes (
    hash text NOT NULL,
    night text NOT NULL,
    ticket integer NOT NULL,
    expires_at bigint NOT NULL
);
CREATE TABLE nightcap.tokens (
    hash text NOT NULL,
    guest text NOT NULL
);
INSERT INTO nightcap.format VALUES (1);
INSERT INTO nightcap.guests_nights VALUES ('140e39d7518bdfc4f4a05cd4c0ef8670', '06d6ece0976e31bc602d732abbe7a30e', 1798177387841);
INSERT INTO nightcap.guests_nights VALUES ('140e39d7518bdfc4f4a05cd4c0ef8670', 'bf5fd466b132462208ebf1b96afd37fd', 1798177387841);
INSERT INTO nightcap.nights VALUES ('140e39d7518bdfc4f4a05cd4c0ef8670', 1798177387841, NULL, NULL, NULL, '{"night":"140e39d7518bdfc4f4a05cd4c0ef8670","game":"drink-exchange","phase":"over","seq":35,"opened_at":1798177387841,"updated_at":1798177444440,"seats":[{"name":"Ada","homie":null},{"name":"Olive","homie":"normal"},{"name":"Gus","homie":"hard"},{"name":"Bo 李","homie":null}],"holders":["bf5fd466b132462208ebf1b96afd37fd",null,null,"06d6ece0976e31bc602d732abbe7a30e"],"winners":[1],"imported":false}');
INSERT INTO nightcap.receipts VALUES ('8666a58b03613e76d45f2cc656074cca261e755a3f12237597bf0b3f00ada54e', 'f8debfd662b8260448e98b91140c450c2547bd607bfe0ed4f484176b5e4e2921', 'bf5fd466b132462208ebf1b96afd37fd', '140e39d7518bdfc4f4a05cd4c0ef8670', NULL);
INSERT INTO nightcap.receipts VALUES ('9243aa0b1659999dc670b294bf77ebb9d8c3cb101dc477a0607d1f464b1a4dc4', '0d6be550b2724534c31775f6198bf9a84bd99520788e0adde730de79136062d4', 'bf5fd466b132462208ebf1b96afd37fd', '140e39d7518bdfc4f4a05cd4c0ef8670', 0);
INSERT INTO nightcap.records VALUES ('140e39d7518bdfc4f4a05cd4c0ef8670', 1, '{"seq":1,"at":1798177387841,"by":"host","guest":"bf5fd466b132462208ebf1b96afd37fd","seat":null,"prompt":null,"command":{"type":"open","rules":"drink-exchange/1","seed":"508ee95410dea82b2c5859c1db9c52ca","seed_chosen":false,"options":{},"places":[{"name":"Ada","guest":"bf5fd466b132462208ebf1b96afd37fd"},{"name":"Olive","homie":"normal"},{"name":"Gus","homie":"hard"}],"code":"VPTTJK"},"events":[{"type":"opened","rules":"drink-exchange/1","seed":"508ee95410dea82b2c5859c1db9c52ca","seed_hash":"7e6987d3218f04edefb3e952ac71f5327dc42f4c1ef528ddb87c08bdde44831a","seed_chosen":false,"options":{"timer":40},"host":"bf5fd466b132462208ebf1b96afd37fd","code":"VPTTJK"},{"type":"seat_taken","place":{"name":"Ada","guest":"bf5fd466b132462208ebf1b96afd37fd"}},{"type":"seat_taken","place":{"name":"Olive","homie":"normal"}},{"type":"seat_taken","place":{"name":"Gus","homie":"hard"}}]}');
INSERT INTO nightcap.records VALUES ('140e39d7518bdfc4f4a05cd4c0ef8670', 2, '{"seq":2,"at":1798177388781,"by":"guest","guest":"06d6ece0976e31bc602d732abbe7a30e","seat":null,"prompt":null,"command":{"type":"join","name":"Bo 李"},"events":[{"type":"seat_taken","place":{"name":"Bo 李","guest":"06d6ece0976e31bc602d732abbe7a30e"}}]}');
INSERT INTO nightcap.records VALUES ('140e39d7518bdfc4f4a05cd4c0ef8670', 3, '{"seq":3,"at":1798177388793,"by":"host","guest":"bf5fd466b132462208ebf1b96afd37fd","seat":0,"prompt":null,"command":{"type":"start"},"events":[{"type":"started"},{"type":"round_opened","round":1,"event":"rain","tip":"influencer"},{"type":"timed","deadlines":{"order-1-0":1798177428793,"order-1-1":1798177428793,"order-1-2":1798177428793,"order-1-3":1798177428793}}]}');
INSERT INTO nightcap.records VALUES ('140e39d7518bdfc4f4a05cd4c0ef8670', 4, '{"seq":4,"at":1798177388793,"by":"homie","guest":null,"seat":1,"prompt":"order-1-1","command":{"type":"order","units":{"wine":10}},"events":[{"type":"order_placed","seat":1,"units":{"wine":10},"autopilot":false}]}');
INSERT INTO nightcap.records VALUES ('140e39d7518bdfc4f4a05cd4c0ef8670', 5, '{"seq":5,"at":1798177388793,"by":"homie","guest":null,"seat":2,"prompt":"order-1-2","command":{"type":"order","units":{"wine":10}},"events":[{"type":"order_placed","seat":2,"units":{"wine":10},"autopilot":false}]}');
INSERT INTO nightcap.records VALUES ('140e39d7518bdfc4f4a05cd4c0ef8670', 6, '{"seq":6,"at":1798177388798,"by":"guest","guest":"bf5fd466b132462208ebf1b96afd37fd","seat":0,"prompt":"order-1-0","command":{"type":"order","units":{"beer":3}},"events":[{"type":"order_placed","seat":0,"units":{"beer":3},"autopilot":false}]}');
INSERT INTO nightcap.records VALUES ('140e39d7518bdfc4f4a05cd4c0ef8670', 7, '{"seq":7,"at":1798177389866,"by":"guest","guest":"06d6ece0976e31bc602d732abbe7a30e","seat":3,"prompt":"order-1-3","command":{"type":"order","units":{"beer":3}},"events":[{"type":"order_placed","seat":3,"units":{"beer":3},"autopilot":false},{"type":"demand_moved","excess":{"beer":6,"wine":20},"prices":{"beer":11,"wine":13,"cocktails":10,"shots":10,"soda":10},"worth":[100,100,100,100]},{"type":"trades_filled","fills":[{"beer":3},{"wine":7},{"wine":7},{"beer":3}],"payouts":[-33,-91,-91,-33],"prices":{"beer":11,"wine":13,"cocktails":10,"shots":10,"soda":10},"worth":[100,100,100,100]},{"type":"event_applied","prices":{"beer":9,"wine":15,"cocktails":10,"shots":10,"soda":10},"payouts":[0,0,0,0],"sold_out":[],"spilled":[],"poured":[],"worth":[94,114,114,94],"event":"rain"},{"type":"dice_rolled","prices":{"beer":9,"wine":15,"cocktails":10,"shots":10,"soda":10},"payouts":[0,0,0,0],"sold_out":[],"spilled":[],"poured":["soda"],"worth":[94,114,114,94],"roll":{"drink":"soda","direction":"pour_out","amount":2}},{"type":"dice_rolled","prices":{"beer":9,"wine":15,"cocktails":10,"shots":10,"soda":7},"payouts":[0,0,0,0],"sold_out":[],"spilled":[],"poured":[],"worth":[94,114,114,94],"roll":{"drink":"soda","direction":"down","amount":3}},{"type":"round_closed"},{"type":"round_opened","round":2,"event":"influencer","tip":"football"},{"type":"timed","deadlines":{"order-2-0":1798177437866,"order-2-1":1798177437866,"order-2-2":1798177437866,"order-2-3":1798177437866}}]}');
INSERT INTO nightcap.records VALUES ('140e39d7518bdfc4f4a05cd4c0ef8670', 8, '{"seq":8,"at":1798177389866,"by":"homie","guest":null,"seat":1,"prompt":"order-2-1","command":{"type":"order","units":{}},"events":[{"type":"order_placed","seat":1,"units":{},"autopilot":false}]}');
INSERT INTO nightcap.records VALUES ('140e39d7518bdfc4f4a05cd4c0ef8670', 9, '{"seq":9,"at":1798177389866,"by":"homie","guest":null,"seat":2,"prompt":"order-2-2","command":{"type":"order","units":{"wine":-7,"cocktails":11}},"events":[{"type":"order_placed","seat":2,"units":{"wine":-7,"cocktails":11},"autopilot":false}]}');
INSERT INTO nightcap.records VALUES ('140e39d7518bdfc4f4a05cd4c0ef8670', 10, '{"seq":10,"at":1798177389873,"by":"guest","guest":"bf5fd466b132462208ebf1b96afd37fd","seat":0,"prompt":"order-2-0","command":{"type":"order","units":{"soda":3}},"events":[{"type":"order_placed","seat":0,"units":{"soda":3},"autopilot":false}]}');
INSERT INTO nightcap.records VALUES ('140e39d7518bdfc4f4a05cd4c0ef8670', 11, '{"seq":11,"at":1798177390449,"by":"guest","guest":"06d6ece0976e31bc602d732abbe7a30e","seat":3,"prompt":"order-2-3","command":{"type":"order","units":{"wine":2}},"events":[{"type":"order_placed","seat":3,"units":{"wine":2},"autopilot":false},{"type":"demand_moved","excess":{"wine":-5,"cocktails":11,"soda":3},"prices":{"beer":9,"wine":14,"cocktails":11,"shots":10,"soda":7},"worth":[94,107,107,94]},{"type":"trades_filled","fills":[{"soda":3},{},{"wine":-7,"cocktails":9},{"wine":2}],"payouts":[-21,0,-1,-28],"prices":{"beer":9,"wine":14,"cocktails":11,"shots":10,"soda":7},"worth":[94,107,107,94]},{"type":"event_applied","prices":{"beer":8,"wine":14,"cocktails":15,"shots":10,"soda":7},"payouts":[0,0,0,0],"sold_out":[],"spilled":[],"poured":[],"worth":[91,107,143,91],"event":"influencer"},{"type":"dice_rolled","prices":{"beer":8,"wine":14,"cocktails":15,"shots":10,"soda":7},"payouts":[0,0,0,0],"sold_out":[],"spilled":[],"poured":[],"worth":[91,107,143,91],"roll":{"drink":"soda","direction":"pour_out","amount":1}},{"type":"dice_rolled","prices":{"beer":8,"wine":14,"cocktails":9,"shots":10,"soda":7},"payouts":[0,0,0,0],"sold_out":[],"spilled":[],"poured":[],"worth":[91,107,89,91],"roll":{"drink":"cocktails","direction":"down","amount":3}},{"type":"round_closed"},{"type":"round_opened","round":3,"event":"football","tip":"broken_ice_machine"},{"type":"timed","deadlines":{"order-3-0":1798177438449,"order-3-1":1798177438449,"order-3-2":1798177438449,"order-3-3":1798177438449}}]}');
INSERT INTO nightcap.records VALUES ('140e39d7518bdfc4f4a05cd4c0ef8670', 12, '{"seq":12,"at":1798177390449,"by":"homie","guest":null,"seat":1,"prompt":"order-3-1","command":{"type":"order","units":{"beer":13,"wine":-7}},"events":[{"type":"order_placed","seat":1,"units":{"beer":13,"wine":-7},"autopilot":false}]}');
INSERT INTO nightcap.records VALUES ('140e39d7518bdfc4f4a05cd4c0ef8670', 13, '{"seq":13,"at":1798177390449,"by":"homie","guest":null,"seat":2,"prompt":"order-3-2","command":{"type":"order","units":{"beer":11,"cocktails":-9}},"events":[{"type":"order_placed","seat":2,"units":{"beer":11,"cocktails":-9},"autopilot":false}]}');
INSERT INTO nightcap.records VALUES ('140e39d7518bdfc4f4a05cd4c0ef8670', 14, '{"seq":14,"at":1798177390459,"by":"guest","guest":"bf5fd466b132462208ebf1b96afd37fd","seat":0,"prompt":"order-3-0","command":{"type":"order","units":{"soda":2}},"events":[{"type":"order_placed","seat":0,"units":{"soda":2},"autopilot":false}]}');
INSERT INTO nightcap.records VALUES ('140e39d7518bdfc4f4a05cd4c0ef8670', 15, '{"seq":15,"at":1798177391032,"by":"guest","guest":"06d6ece0976e31bc602d732abbe7a30e","seat":3,"prompt":"order-3-3","command":{"type":"order","units":{"soda":1}},"events":[{"type":"order_placed","seat":3,"units":{"soda":1},"autopilot":false},{"type":"demand_moved","excess":{"beer":24,"wine":-7,"cocktails":-9,"soda":3},"prices":{"beer":11,"wine":13,"cocktails":8,"shots":10,"soda":7},"worth":[100,100,80,98]},{"type":"trades_filled","fills":[{"soda":2},{"beer":9,"wine":-7},{"beer":7,"cocktails":-9},{"soda":1}],"payouts":[-14,-8,-5,-7],"prices":{"beer":11,"wine":13,"cocktails":8,"shots":10,"soda":7},"worth":[100,100,80,98]},{"type":"event_applied","prices":{"beer":14,"wine":13,"cocktails":8,"shots":10,"soda":8},"payouts":[0,0,0,0],"sold_out":[],"spilled":[],"poured":[],"worth":[114,127,101,108],"event":"football"},{"type":"dice_rolled","prices":{"beer":12,"wine":13,"cocktails":8,"shots":10,"soda":8},"payouts":[0,0,0,0],"sold_out":[],"spilled":[],"poured":[],"worth":[108,109,87,102],"roll":{"drink":"beer","direction":"down","amount":2}},{"type":"dice_rolled","prices":{"beer":12,"wine":13,"cocktails":8,"shots":10,"soda":8},"payouts":[0,0,0,0],"sold_out":[],"spilled":[],"poured":[],"worth":[108,109,87,102],"roll":{"drink":"soda","direction":"pour_out","amount":3}},{"type":"round_closed"},{"type":"round_opened","round":4,"event":"broken_ice_machine","tip":"stag_party"},{"type":"timed","deadlines":{"order-4-0":1798177439032,"order-4-1":1798177439032,"order-4-2":1798177439032,"order-4-3":1798177439032}}]}');
INSERT INTO nightcap.records VALUES ('140e39d7518bdfc4f4a05cd4c0ef8670', 16, '{"seq":16,"at":1798177391032,"by":"homie","guest":null,"seat":1,"prompt":"order-4-1","command":{"type":"order","units":{}},"events":[{"type":"order_placed","seat":1,"units":{},"autopilot":false}]}');
INSERT INTO nightcap.records VALUES ('140e39d7518bdfc4f4a05cd4c0ef8670', 17, '{"seq":17,"at":1798177391032,"by":"homie","guest":null,"seat":2,"prompt":"order-4-2","command":{"type":"order","units":{}},"events":[{"type":"order_placed","seat":2,"units":{},"autopilot":false}]}');
INSERT INTO nightcap.records VALUES ('140e39d7518bdfc4f4a05cd4c0ef8670', 18, '{"seq":18,"at":1798177391039,"by":"guest","guest":"bf5fd466b132462208ebf1b96afd37fd","seat":0,"prompt":"order-4-0","command":{"type":"order","units":{"cocktails":1}},"events":[{"type":"order_placed","seat":0,"units":{"cocktails":1},"autopilot":false}]}');
INSERT INTO nightcap.records VALUES ('140e39d7518bdfc4f4a05cd4c0ef8670', 19, '{"seq":19,"at":1798177394704,"by":"guest","guest":"06d6ece0976e31bc602d732abbe7a30e","seat":3,"prompt":"order-4-3","command":{"type":"order","units":{}},"events":[{"type":"order_placed","seat":3,"units":{},"autopilot":false},{"type":"demand_moved","excess":{"cocktails":1},"prices":{"beer":12,"wine":13,"cocktails":8,"shots":10,"soda":8},"worth":[108,109,87,102]},{"type":"trades_filled","fills":[{"cocktails":1},{},{},{}],"payouts":[-8,0,0,0],"prices":{"beer":12,"wine":13,"cocktails":8,"shots":10,"soda":8},"worth":[108,109,87,102]},{"type":"event_applied","prices":{"beer":12,"wine":13,"cocktails":5,"shots":10,"soda":6},"payouts":[0,0,0,0],"sold_out":[],"spilled":[],"poured":[],"worth":[95,109,87,100],"event":"broken_ice_machine"},{"type":"dice_rolled","prices":{"beer":12,"wine":13,"cocktails":11,"shots":10,"soda":6},"payouts":[0,0,0,0],"sold_out":[],"spilled":[],"poured":[],"worth":[101,109,87,100],"roll":{"drink":"cocktails","direction":"up","amount":3}},{"type":"dice_rolled","prices":{"beer":12,"wine":13,"cocktails":11,"shots":10,"soda":8},"payouts":[0,0,0,0],"sold_out":[],"spilled":[],"poured":[],"worth":[111,109,87,102],"roll":{"drink":"soda","direction":"up","amount":2}},{"type":"round_closed"},{"type":"round_opened","round":5,"event":"stag_party","tip":"market_crash"},{"type":"timed","deadlines":{"order-5-0":1798177442704,"order-5-1":1798177442704,"order-5-2":1798177442704,"order-5-3":1798177442704}}]}');
INSERT INTO nightcap.records VALUES ('140e39d7518bdfc4f4a05cd4c0ef8670', 20, '{"seq":20,"at":1798177394704,"by":"homie","guest":null,"seat":1,"prompt":"order-5-1","command":{"type":"order","units":{}},"events":[{"type":"order_placed","seat":1,"units":{},"autopilot":false}]}');
INSERT INTO nightcap.records VALUES ('140e39d7518bdfc4f4a05cd4c0ef8670', 21, '{"seq":21,"at":1798177394704,"by":"homie","guest":null,"seat":2,"prompt":"order-5-2","command":{"type":"order","units":{"beer":-7,"shots":8}},"events":[{"type":"order_placed","seat":2,"units":{"beer":-7,"shots":8},"autopilot":false}]}');
INSERT INTO nightcap.records VALUES ('140e39d7518bdfc4f4a05cd4c0ef8670', 22, '{"seq":22,"at":1798177394724,"by":"guest","guest":"bf5fd466b132462208ebf1b96afd37fd","seat":0,"prompt":"order-5-0","command":{"type":"order","units":{"soda":1}},"events":[{"type":"order_placed","seat":0,"units":{"soda":1},"autopilot":false}]}');
INSERT INTO nightcap.records VALUES ('140e39d7518bdfc4f4a05cd4c0ef8670', 23, '{"seq":23,"at":1798177442707,"by":"autopilot","guest":null,"seat":3,"prompt":"order-5-3","command":{"type":"order","units":{"wine":-2,"shots":5}},"events":[{"type":"order_placed","seat":3,"units":{"wine":-2,"shots":5},"autopilot":true},{"type":"demand_moved","excess":{"beer":-7,"wine":-2,"shots":13,"soda":1},"prices":{"beer":11,"wine":13,"cocktails":11,"shots":12,"soda":8},"worth":[108,100,80,99]},{"type":"trades_filled","fills":[{"soda":1},{},{"beer":-7,"shots":6},{"wine":-2,"shots":4}],"payouts":[-8,0,5,-22],"prices":{"beer":11,"wine":13,"cocktails":11,"shots":12,"soda":8},"worth":[108,100,80,99]},{"type":"event_applied","prices":{"beer":12,"wine":13,"cocktails":11,"shots":16,"soda":8},"payouts":[0,0,0,0],"sold_out":[],"spilled":[],"poured":[],"worth":[111,109,104,118],"event":"stag_party"},{"type":"dice_rolled","prices":{"beer":12,"wine":13,"cocktails":11,"shots":16,"soda":8},"payouts":[9,27,0,9],"sold_out":[],"spilled":[],"poured":["beer"],"worth":[120,136,104,127],"roll":{"drink":"beer","direction":"pour_out","amount":3}},{"type":"dice_rolled","prices":{"beer":12,"wine":13,"cocktails":11,"shots":16,"soda":8},"payouts":[0,0,12,8],"sold_out":[],"spilled":[],"poured":["shots"],"worth":[120,136,116,135],"roll":{"drink":"shots","direction":"pour_out","amount":2}},{"type":"round_closed"},{"type":"round_opened","round":6,"event":"market_crash","tip":"regulars"},{"type":"timed","deadlines":{"order-6-0":1798177490707,"order-6-1":1798177490707,"order-6-2":1798177490707,"order-6-3":1798177490707}}]}');
INSERT INTO nightcap.records VALUES ('140e39d7518bdfc4f4a05cd4c0ef8670', 24, '{"seq":24,"at":1798177442707,"by":"homie","guest":null,"seat":1,"prompt":"order-6-1","command":{"type":"order","units":{"beer":-9}},"events":[{"type":"order_placed","seat":1,"units":{"beer":-9},"autopilot":false}]}');
INSERT INTO nightcap.records VALUES ('140e39d7518bdfc4f4a05cd4c0ef8670', 25, '{"seq":25,"at":1798177442707,"by":"homie","guest":null,"seat":2,"prompt":"order-6-2","command":{"type":"order","units":{"shots":-6}},"events":[{"type":"order_placed","seat":2,"units":{"shots":-6},"autopilot":false}]}');
INSERT INTO nightcap.records VALUES ('140e39d7518bdfc4f4a05cd4c0ef8670', 26, '{"seq":26,"at":1798177442713,"by":"guest","guest":"bf5fd466b132462208ebf1b96afd37fd","seat":0,"prompt":"order-6-0","command":{"type":"order","units":{"soda":1}},"events":[{"type":"order_placed","seat":0,"units":{"soda":1},"autopilot":false}]}');
INSERT INTO nightcap.records VALUES ('140e39d7518bdfc4f4a05cd4c0ef8670', 27, '{"seq":27,"at":1798177443269,"by":"guest","guest":"06d6ece0976e31bc602d732abbe7a30e","seat":3,"prompt":"order-6-3","command":{"type":"order","units":{"shots":1}},"events":[{"type":"order_placed","seat":3,"units":{"shots":1},"autopilot":false},{"type":"demand_moved","excess":{"beer":-9,"shots":-5,"soda":1},"prices":{"beer":11,"wine":13,"cocktails":11,"shots":15,"soda":8},"worth":[117,127,110,128]},{"type":"trades_filled","fills":[{"soda":1},{"beer":-9},{"shots":-6},{"shots":1}],"payouts":[-8,99,90,-15],"prices":{"beer":11,"wine":13,"cocktails":11,"shots":15,"soda":8},"worth":[117,127,110,128]},{"type":"event_applied","prices":{"beer":5,"wine":6,"cocktails":5,"shots":7,"soda":4},"payouts":[0,0,0,0],"sold_out":[],"spilled":[],"poured":[],"worth":[65,127,110,66],"event":"market_crash"},{"type":"dice_rolled","prices":{"beer":5,"wine":6,"cocktails":5,"shots":7,"soda":1},"payouts":[0,0,0,0],"sold_out":[],"spilled":[],"poured":[],"worth":[44,127,110,63],"roll":{"drink":"soda","direction":"down","amount":3}},{"type":"dice_rolled","prices":{"beer":6,"wine":6,"cocktails":5,"shots":7,"soda":1},"payouts":[0,0,0,0],"sold_out":[],"spilled":[],"poured":[],"worth":[47,127,110,66],"roll":{"drink":"beer","direction":"up","amount":1}},{"type":"round_closed"},{"type":"round_opened","round":7,"event":"regulars","tip":"empty_keg"},{"type":"timed","deadlines":{"order-7-0":1798177491269,"order-7-1":1798177491269,"order-7-2":1798177491269,"order-7-3":1798177491269}}]}');
INSERT INTO nightcap.records VALUES ('140e39d7518bdfc4f4a05cd4c0ef8670', 28, '{"seq":28,"at":1798177443269,"by":"homie","guest":null,"seat":1,"prompt":"order-7-1","command":{"type":"order","units":{"beer":21}},"events":[{"type":"order_placed","seat":1,"units":{"beer":21},"autopilot":false}]}');
INSERT INTO nightcap.records VALUES ('140e39d7518bdfc4f4a05cd4c0ef8670', 29, '{"seq":29,"at":1798177443269,"by":"homie","guest":null,"seat":2,"prompt":"order-7-2","command":{"type":"order","units":{"beer":18}},"events":[{"type":"order_placed","seat":2,"units":{"beer":18},"autopilot":false}]}');
INSERT INTO nightcap.records VALUES ('140e39d7518bdfc4f4a05cd4c0ef8670', 30, '{"seq":30,"at":1798177443278,"by":"guest","guest":"bf5fd466b132462208ebf1b96afd37fd","seat":0,"prompt":"order-7-0","command":{"type":"order","units":{"soda":5}},"events":[{"type":"order_placed","seat":0,"units":{"soda":5},"autopilot":false}]}');
INSERT INTO nightcap.records VALUES ('140e39d7518bdfc4f4a05cd4c0ef8670', 31, '{"seq":31,"at":1798177443849,"by":"guest","guest":"06d6ece0976e31bc602d732abbe7a30e","seat":3,"prompt":"order-7-3","command":{"type":"order","units":{}},"events":[{"type":"order_placed","seat":3,"units":{},"autopilot":false},{"type":"demand_moved","excess":{"beer":39,"soda":5},"prices":{"beer":9,"wine":6,"cocktails":5,"shots":7,"soda":2},"worth":[63,127,110,76]},{"type":"trades_filled","fills":[{"soda":5},{"beer":14},{"beer":12},{}],"payouts":[-10,-126,-108,0],"prices":{"beer":9,"wine":6,"cocktails":5,"shots":7,"soda":2},"worth":[63,127,110,76]},{"type":"event_applied","prices":{"beer":11,"wine":6,"cocktails":5,"shots":8,"soda":2},"payouts":[0,0,0,0],"sold_out":[],"spilled":[],"poured":[],"worth":[69,155,134,87],"event":"regulars"},{"type":"dice_rolled","prices":{"beer":11,"wine":6,"cocktails":5,"shots":6,"soda":2},"payouts":[0,0,0,0],"sold_out":[],"spilled":[],"poured":[],"worth":[69,155,134,77],"roll":{"drink":"shots","direction":"down","amount":1}},{"type":"dice_rolled","prices":{"beer":11,"wine":6,"cocktails":5,"shots":6,"soda":2},"payouts":[6,28,24,6],"sold_out":[],"spilled":[],"poured":["beer"],"worth":[75,183,158,83],"roll":{"drink":"beer","direction":"pour_out","amount":2}},{"type":"round_closed"},{"type":"round_opened","round":8,"event":"empty_keg","tip":null},{"type":"timed","deadlines":{"order-8-0":1798177491849,"order-8-1":1798177491849,"order-8-2":1798177491849,"order-8-3":1798177491849}}]}');
INSERT INTO nightcap.records VALUES ('140e39d7518bdfc4f4a05cd4c0ef8670', 32, '{"seq":32,"at":1798177443849,"by":"homie","guest":null,"seat":1,"prompt":"order-8-1","command":{"type":"order","units":{"beer":2}},"events":[{"type":"order_placed","seat":1,"units":{"beer":2},"autopilot":false}]}');
INSERT INTO nightcap.records VALUES ('140e39d7518bdfc4f4a05cd4c0ef8670', 33, '{"seq":33,"at":1798177443849,"by":"homie","guest":null,"seat":2,"prompt":"order-8-2","command":{"type":"order","units":{"beer":2}},"events":[{"type":"order_placed","seat":2,"units":{"beer":2},"autopilot":false}]}');
INSERT INTO nightcap.records VALUES ('140e39d7518bdfc4f4a05cd4c0ef8670', 34, '{"seq":34,"at":1798177443858,"by":"guest","guest":"bf5fd466b132462208ebf1b96afd37fd","seat":0,"prompt":"order-8-0","command":{"type":"order","units":{"soda":2}},"events":[{"type":"order_placed","seat":0,"units":{"soda":2},"autopilot":false}]}');
INSERT INTO nightcap.records VALUES ('140e39d7518bdfc4f4a05cd4c0ef8670', 35, '{"seq":35,"at":1798177444440,"by":"guest","guest":"06d6ece0976e31bc602d732abbe7a30e","seat":3,"prompt":"order-8-3","command":{"type":"order","units":{}},"events":[{"type":"order_placed","seat":3,"units":{},"autopilot":false},{"type":"demand_moved","excess":{"beer":4,"soda":2},"prices":{"beer":12,"wine":6,"cocktails":5,"shots":6,"soda":2},"worth":[78,197,170,86]},{"type":"trades_filled","fills":[{"soda":2},{"beer":2},{"beer":2},{}],"payouts":[-4,-24,-24,0],"prices":{"beer":12,"wine":6,"cocktails":5,"shots":6,"soda":2},"worth":[78,197,170,86]},{"type":"event_applied","prices":{"beer":16,"wine":6,"cocktails":5,"shots":6,"soda":2},"payouts":[0,0,0,0],"sold_out":[],"spilled":[],"poured":[],"worth":[90,261,226,98],"event":"empty_keg"},{"type":"dice_rolled","prices":{"beer":18,"wine":6,"cocktails":5,"shots":6,"soda":2},"payouts":[0,0,0,0],"sold_out":[],"spilled":[],"poured":[],"worth":[96,293,254,104],"roll":{"drink":"beer","direction":"up","amount":2}},{"type":"dice_rolled","prices":{"beer":18,"wine":6,"cocktails":9,"shots":6,"soda":2},"payouts":[0,0,0,0],"sold_out":[],"spilled":[],"poured":[],"worth":[100,293,254,104],"roll":{"drink":"cocktails","direction":"up","amount":2}},{"type":"round_closed"},{"type":"ended","winners":[1],"early":false}]}');
INSERT INTO nightcap.tokens VALUES ('6e0afa0a7be9cba37af18969119cdd9f5f91388967040e73d751a19964f21047', 'bf5fd466b132462208ebf1b96afd37fd');
INSERT INTO nightcap.tokens VALUES ('b2d55147e8f7400489aeba5c90da694188866759acf894a3fc497b547dc0c89a', '06d6ece0976e31bc602d732abbe7a30e');
ALTER TABLE ONLY nightcap.guests_nights
    ADD CONSTRAINT guests_nights_pkey PRIMARY KEY (night, guest);
ALTER TABLE ONLY nightcap.imports
    ADD CONSTRAINT imports_pkey PRIMARY KEY (night);
ALTER TABLE ONLY nightcap.nights
    ADD CONSTRAINT nights_pkey PRIMARY KEY (night);
ALTER TABLE ONLY nightcap.receipts
    ADD CONSTRAINT receipts_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY nightcap.records
    ADD CONSTRAINT records_pkey PRIMARY KEY (night, seq);
ALTER TABLE ONLY nightcap.seat_passes
    ADD CONSTRAINT seat_passes_pkey PRIMARY KEY (hash);
ALTER TABLE ONLY nightcap.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (hash);
CREATE INDEX guests_nights_by_age ON nightcap.guests_nights USING btree (guest, opened_at, night);
CREATE INDEX nights_by_age ON nightcap.nights USING btree (opened_at, night);
CREATE UNIQUE INDEX nights_by_code ON nightcap.nights USING btree (code) WHERE (code IS NOT NULL);
CREATE INDEX nights_due ON nightcap.nights USING btree (due) WHERE (due IS NOT NULL);
CREATE UNIQUE INDEX rematches ON nightcap.nights USING btree (rematch_of) WHERE (rematch_of IS NOT NULL);
CREATE TRIGGER records_never_change BEFORE DELETE OR UPDATE OR TRUNCATE ON nightcap.records FOR EACH STATEMENT EXECUTE FUNCTION nightcap.never_change();
CREATE TRIGGER records_only_append BEFORE INSERT ON nightcap.records FOR EACH ROW EXECUTE FUNCTION nightcap.only_append();
