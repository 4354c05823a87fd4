"""What the study's figures and pages share."""
