"""Load checks under the club's own thresholds, baselines and referrals."""
