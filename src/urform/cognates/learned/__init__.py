"""The default method: sound correspondences learned for each pair of languages, judged by boosted trees."""
