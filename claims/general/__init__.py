"""Any class: what iteration does to dimensions and to sample complexity"""
