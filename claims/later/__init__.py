"""Later papers: other supervision, whole chains, online learning and several thinkers"""
