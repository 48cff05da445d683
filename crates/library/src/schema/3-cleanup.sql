DROP TABLE positions;
DROP TABLE texts;
DROP TABLE past_reviews;
DROP TABLE old_reviews;
DROP TABLE old_games;
