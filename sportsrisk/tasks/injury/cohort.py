"""Quartiles of the 122 professional footballers and handballers in Appendices 2 to 8 of the paper.

They are shown as reference values and give the simulator its scale. No model is binned on them.
"""

Quartiles = tuple[float, float, float]

LEGS = {"dom": "dominant leg", "nondom": "non-dominant leg"}

_WHOLE_BODY: dict[str, Quartiles] = {
    "body_mass": (71.65, 76.55, 82.8),
    "stature": (176, 181, 184),
    "bmi": (22.75, 23.55, 24.75),
    "burnout_devaluation": (1.1, 1.49, 1.9),
    "core_no_feedback": (4.895, 6.14, 7.83),
    "core_feedback": (4.335, 5.475, 6.84),
    "core_side_to_side": (6.915, 8.47, 9.62),
    "core_front_to_back": (7.19, 8.33, 9.865),
    "core_circular": (9.01, 10.555, 12.375),
}

# Appendix 5 names eccentric torques by movement: its eccentric "KE" is the hamstrings' work.
_BY_LEG: dict[str, tuple[Quartiles, Quartiles]] = {
    "quadriceps_con60_torque": ((163.1, 184.605, 211.05), (158.3, 179.14, 197.3)),
    "quadriceps_con180_torque": ((112.05, 129.3, 146.3), (113.6, 128.495, 146.55)),
    "quadriceps_con240_torque": ((98.05, 114.55, 129.3), (95.45, 113.9, 130.65)),
    "quadriceps_con300_torque": ((90.75, 104.15, 117.45), (85.45, 103.45, 115.2)),
    "hamstrings_con60_torque": ((74.6, 87.505, 104.65), (68.7, 84.9, 98.2)),
    "hamstrings_con180_torque": ((59.55, 70.4, 81.4), (60.1, 68.35, 79.75)),
    "hamstrings_con240_torque": ((57.8, 65.86, 78.75), (55.7, 64.095, 75.75)),
    "hamstrings_con300_torque": ((54.55, 61.9, 74.3), (48.2, 58.55, 69.1)),
    "quadriceps_ecc30_torque": ((169.2, 207.42, 242.2), (158.3, 198.1, 236.9)),
    "quadriceps_ecc60_torque": ((175.6, 211.28, 244.9), (156.3, 200.65, 239.95)),
    "quadriceps_ecc180_torque": ((155.35, 192.65, 221.3), (157.2, 187.99, 216.05)),
    "hamstrings_ecc30_torque": ((72.75, 90.105, 109.15), (70.65, 84.12, 95.75)),
    "hamstrings_ecc60_torque": ((74.4, 91.14, 109), (68.85, 86.3, 101.65)),
    "hamstrings_ecc180_torque": ((73.6, 89.95, 106), (68.5, 85.475, 96.45)),
    "y_balance_anterior_pct": ((56.48, 60.055, 63.86), (57.3, 60.895, 65.27)),
    "y_balance_posteromedial_pct": ((97.535, 104.055, 108.885), (100.42, 104.905, 108.8)),
    "y_balance_posterolateral_pct": ((94.35, 99.485, 106.79), (93.625, 99.175, 104.48)),
    "y_balance_composite_pct": ((83.245, 87.86, 92.035), (84.185, 87.985, 91.84)),
    "hip_abduction_force": ((182.225, 204.09, 221.17), (188.575, 208.9, 227)),
    "hip_adduction_force": ((187.75, 205.335, 224.54), (181.975, 199.9, 224.2)),
    "hip_abduction_per_kg": ((2.39, 2.65, 2.945), (2.485, 2.705, 2.935)),
    "hip_adduction_per_kg": ((2.385, 2.735, 2.99), (2.355, 2.655, 2.945)),
    "hip_adduction_abduction_ratio": ((0.936, 1.045, 1.17), (0.905, 0.973, 1.065)),
}

QUARTILES = _WHOLE_BODY | {
    f"{stem}_{leg}": quartiles
    for stem, pair in _BY_LEG.items()
    for leg, quartiles in zip(LEGS, pair, strict=True)
}
