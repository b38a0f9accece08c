"""A campaign as it is played: the company, the camp, the jobs, and saving them."""
